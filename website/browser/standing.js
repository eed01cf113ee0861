// Show how far the learner has got: ticks on exercises, units and lessons, and where to continue.

import { showContinue, showResume } from "./continuing.js";
import { PROGRESS, records } from "./progress.js";
import { storage } from "./storage.js";

export function showSolved() {
  const all = records();
  const right = all.filter(({ event }) => event === "correct");
  const solved = new Set(right.map((record) => record.exercise));
  for (const question of document.querySelectorAll("[data-exercise]")) {
    question.querySelector(".solved").hidden = !solved.has(question.dataset.exercise);
  }
  for (const tally of document.querySelectorAll("[data-exercises]")) {
    const ids = tally.dataset.exercises.split(" ").map(decodeURIComponent);
    const done = ids.filter((id) => solved.has(id)).length;
    tally.textContent = done === ids.length ? "✓" : `${done}/${ids.length}`;
    tally.title = tally.ariaLabel = `${done} of ${ids.length} solved`;
    tally.hidden = !done;
  }
  showContinue(all, solved);
  showResume(all, solved);
}

storage.addEventListener("elsewhere", ({ detail: key }) => {
  if (key.startsWith(PROGRESS)) showSolved();
});
addEventListener("change", ({ target }) => target.closest("label.route") && showSolved());
// The Back button may bring a page back just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && showSolved());
