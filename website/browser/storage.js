// What the browser keeps for the learner. If it refuses, the page remembers until it is closed.

const PREFIX = "metricslab/";
const unsaved = new Map();

// Dispatches "trouble" when saving fails or works again, and "elsewhere" when a key has
// been saved by another tab, or from a file.
export const storage = new EventTarget();
export const isSaving = () => unsaved.size === 0;

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function load(key) {
  return attempt(() => JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key))) ?? null;
}

export function save(key, value) {
  unsaved.set(key, JSON.stringify(value));
  for (const [waiting, text] of unsaved) {
    attempt(() => {
      localStorage.setItem(PREFIX + waiting, text);
      unsaved.delete(waiting);
    });
  }
  storage.dispatchEvent(new Event("trouble"));
}

// Only while all is saved, since what was there may have just been copied to another key.
export function remove(key) {
  if (isSaving()) attempt(() => localStorage.removeItem(PREFIX + key));
}

export function announce(key) {
  storage.dispatchEvent(new CustomEvent("elsewhere", { detail: key }));
}

export function onElsewhere(key, listener) {
  storage.addEventListener("elsewhere", ({ detail }) => detail === key && listener());
}

export function keysIn(folder) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter((key) => key.startsWith(folder))
    .sort();
}

addEventListener(
  "storage",
  ({ key }) => key?.startsWith(PREFIX) && announce(key.slice(PREFIX.length)),
);
