// Jupyter takes keys pressed in an output as commands: X cuts the cell, and Ctrl+Backspace merges it.
// So only those that run, save or leave are let through. The browser's own actions are untouched.

const SUPPRESS = "data-lm-suppress-shortcuts";

function isForJupyter({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const accelerated = ctrlKey || metaKey;
  const runs = key === "Enter" && (accelerated || shiftKey || altKey);
  const saves = accelerated && (key.toLowerCase() === "s" || code === "KeyS");
  return runs || saves || key === "Escape" || key === "Tab";
}

// Guards the elements in `root` that `applies` picks, and returns how to stop.
export function guardKeys(root, applies = () => true) {
  const guard = new AbortController();
  const isGuarded = ({ target }) => root.contains(target) && applies(target);
  let silenced;

  // Notebook 7 reads a key before its target does, unless this attribute tells it not to.
  function beforeJupyter(event) {
    // Left on an element, it would also silence the keys of everything inside it.
    silenced?.removeAttribute(SUPPRESS);
    silenced = isGuarded(event) && !isForJupyter(event) ? event.target : undefined;
    silenced?.setAttribute(SUPPRESS, "");
  }

  function afterTarget(event) {
    if (!isGuarded(event)) return;
    if (!isForJupyter(event)) event.stopPropagation();
    // Jupyter's Escape only leaves an editor. From here too, it gives the keys back to the cell.
    if (event.key === "Escape") event.target.closest(".jp-Cell")?.focus({ preventScroll: true });
  }

  window.addEventListener("keydown", beforeJupyter, { capture: true, signal: guard.signal });
  root.addEventListener("keydown", afterTarget, { signal: guard.signal });
  return () => guard.abort();
}
