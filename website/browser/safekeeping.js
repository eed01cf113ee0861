// The buttons that take work away and bring it back, and what is done where a browser may clear it.

import { load } from "./storage.js";
import { allWork, downloadWork, restoreWork } from "./work.js";

const DAY = 24 * 60 * 60 * 1000;
const READY = "metricslab: ready for your work";

const find = (selector) => document.querySelector(selector);

export function offerSafekeeping(lesson) {
  const say = (words) => {
    const status = find(".keeping [role=status]");
    if (status) status.textContent = words;
  };
  addEventListener("click", ({ target }) => {
    if (!target.matches?.(".download")) return;
    say(downloadWork(lesson));
    target.closest(".reminder")?.remove();
  });
  const input = find(".keeping input");
  if (input) {
    find(".keeping .bring").onclick = () => input.click();
    input.onchange = async () => {
      if (input.files.length) await restoreWork(input.files[0], lesson, say);
      input.value = "";
    };
  }
  if (find("#reminder")) lesson.addEventListener("work", remind, { once: true });
  leaveFrame(lesson, say);
}

// Safari clears a site's storage after a week with no visit, and any browser may when it is short.
async function remind({ detail: element }) {
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  if (isKept || Date.now() - load("downloaded") < DAY) return;
  element.after(find("#reminder").content.cloneNode(true));
}

// In another site's frame, storage is apart from this site's own. So the frame hands its work on.
function leaveFrame(lesson, say) {
  find("#framed").hidden = self === top;
  find("#framed a").href = location.href;
  addEventListener("message", ({ origin, source, data }) => {
    if (origin !== location.origin) return;
    if (data === READY && self !== top) source.postMessage(allWork(lesson), origin);
    if (data instanceof File && source === window.opener) restoreWork(data, lesson, say);
  });
  if (window.opener && window.opener !== window.opener.top) {
    window.opener.postMessage(READY, location.origin);
  }
}
