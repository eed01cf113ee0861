// Tick the exercises and lessons that Python last said were solved.

import { load, onElsewhere } from "./storage.js";

export function showSolved() {
  const solved = new Set(load("solved") ?? []);
  for (const question of document.querySelectorAll("[data-exercise]")) {
    question.querySelector(".solved").hidden = !solved.has(question.dataset.exercise);
  }
  for (const tally of document.querySelectorAll("[data-exercises]")) {
    const ids = tally.dataset.exercises.split(" ");
    const done = ids.filter((id) => solved.has(id)).length;
    tally.textContent = done === ids.length ? "✓" : done ? `${done}/${ids.length}` : "";
    tally.title = `${done} of ${ids.length} solved`;
  }
}

onElsewhere("solved", showSolved);
