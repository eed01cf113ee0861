// The progress file. Python writes and reads its lines; this only keeps them.

import { keysIn, load, save } from "./storage.js";

export const PROGRESS = "progress/";
const FILE_NAME = "metricslab-progress.jsonl";
const MOST_BYTES = 2_000_000; // a browser keeps about 5 MB for a site

export function progressFile() {
  return keysIn(PROGRESS).map(load).join("");
}

// Each addition has a key of its own, in order, so that two tabs never write over each other.
export function addToProgress(lines) {
  const last = Number.parseInt(keysIn(PROGRESS).at(-1)?.slice(PROGRESS.length), 10) || 0;
  const time = String(Math.max(Date.now(), last + 1)).padStart(15, "0");
  save(`${PROGRESS}${time}-${Math.random().toString(36).slice(2, 8)}`, lines);
}

export function downloadProgress() {
  const href = URL.createObjectURL(new Blob([progressFile()], { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function offerProgressFile(section, lesson) {
  const input = section.querySelector("input");
  const say = (words) => {
    section.querySelector("[role=status]").textContent = words;
  };
  section.querySelector(".bring").onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const text = file.size > MOST_BYTES ? null : await file.text();
    input.value = "";
    if (text === null) return say("That file is over 2 MB, which is more than a browser can keep.");
    say("Waiting for Python, which reads the file.");
    lesson.ask({
      request: () => ({ action: "merge", text }),
      done: ({ message }) => say(message),
      stopped: say,
    });
  };
}
