// The progress file. Its lines are Python's.

import { mergeProgress } from "./package/workfile.js";
import { keysIn, load, remove, save } from "./storage.js";

export const PROGRESS = "progress/";

export function progressFile() {
  // A line can stand under two keys, if the storage filled up as a file was being joined.
  const lines = keysIn(PROGRESS).flatMap((key) => load(key)?.match(/[^\n]*\n/g) ?? []);
  return [...new Set(lines)].join("");
}

export function records() {
  return progressFile()
    .split("\n")
    .flatMap((line) => {
      try {
        return JSON.parse(line) ?? [];
      } catch {
        return [];
      }
    });
}

// Each addition has a key of its own, in order, so that two tabs never write over each other.
export function addToProgress(lines) {
  const last = Number.parseInt(keysIn(PROGRESS).at(-1)?.slice(PROGRESS.length), 10) || 0;
  const time = String(Math.max(Date.now(), last + 1)).padStart(15, "0");
  save(`${PROGRESS}${time}-${Math.random().toString(36).slice(2, 8)}`, lines);
}

// Returns how many lines were `added`, and how many were `damaged`.
export function joinProgress(theirs) {
  const keys = keysIn(PROGRESS);
  const merged = mergeProgress(progressFile(), theirs);
  if (merged.added) {
    addToProgress(merged.text);
    keys.forEach(remove);
  }
  return merged;
}
