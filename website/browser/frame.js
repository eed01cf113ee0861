// What surrounds every page: the theme, the contents, and wide things that scroll.

import { save } from "./storage.js";

export function offerFrame() {
  offerTheme();
  offerContents();
  reachScrollers();
}

function offerTheme() {
  const page = document.documentElement;
  const button = document.querySelector("#theme");
  button.ariaPressed = page.getAttribute("theme") === "dark";
  button.onclick = () => {
    const theme = page.getAttribute("theme") === "dark" ? "light" : "dark";
    page.setAttribute("theme", theme);
    button.ariaPressed = theme === "dark";
    save("theme", theme);
  };
}

function offerContents() {
  const [button, contents] = ["#open-contents", "#contents"].map((s) => document.querySelector(s));
  const centre = () => {
    const current = contents.querySelector("[aria-current=page]");
    if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 3;
  };
  const open = (isOpen) => {
    button.ariaExpanded = isOpen;
    document.body.classList.toggle("contents-open", isOpen);
    for (const behind of document.querySelectorAll(".sheet, body > .warning"))
      behind.inert = isOpen;
  };
  button.onclick = () => {
    open(button.ariaExpanded !== "true");
    centre();
  };
  addEventListener("click", ({ target }) => {
    if (!button.contains(target) && (target.closest?.("a") || !contents.contains(target)))
      open(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || button.ariaExpanded !== "true") return;
    open(false);
    button.focus();
  });
  // A tablet that is turned may have no drawer any more, and no button to close it with.
  addEventListener("resize", () => button.offsetParent || open(false));
  centre();
  markSection([...contents.querySelectorAll(".sections a")]);
}

function markSection(links) {
  const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
  const mark = () => {
    const last = headings.findLastIndex((h) => h.getBoundingClientRect().top < innerHeight / 3);
    for (const [place, link] of links.entries())
      link.ariaCurrent = place === last ? "location" : null;
  };
  addEventListener("scroll", mark, { passive: true });
}

// Something that scrolls sideways must be within the keyboard's reach, but only then.
function reachScrollers() {
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  const watch = (root) => {
    for (const node of root.querySelectorAll(".scrolls, .metricslab-form form > div"))
      sizes.observe(node);
  };
  const changes = new MutationObserver((records) => records.map(({ target }) => watch(target)));
  for (const output of document.querySelectorAll(".output"))
    changes.observe(output, { childList: true });
  watch(document);
  document.fonts.ready.then(() => {
    sizes.disconnect();
    watch(document);
  });
}
