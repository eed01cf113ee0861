// Shows the learner's work that no cell holds: earlier drafts, and work whose cell has gone.

import { entry, everyEntry, replace } from "./entries.js";
import { announce, storage } from "./storage.js";

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const shown = (text) => element("pre", {}, element("code", {}, text));

export function bringBack(key, text) {
  replace(key, text);
  announce(key);
}

// `homes` has, by key, the `element` that takes a draft, and whether it `fits` a given one.
export function showLeftovers({ name, lessons, cells }, homes) {
  const section = document.querySelector(".leftovers");
  const folds = new Map();
  // The page of progress stands in for any lesson that the site does not have.
  const isHere = ({ page }) =>
    name === "progress" ? ![...lessons, "index"].includes(page) : page === name;

  function showEarlier(key, { element: home, fits }) {
    const { earlier = [] } = entry(key);
    const version = (text) => {
      const onclick = () => bringBack(key, text);
      const button = element("button", { type: "button", onclick }, "Bring this back");
      return [
        shown(text),
        ...(fits(text) ? [element("div", { className: "actions" }, button)] : []),
      ];
    };
    folds.get(key)?.remove();
    if (!earlier.length) return;
    const summary = element("summary", {}, `Your earlier versions (${earlier.length})`);
    folds.set(
      key,
      element("details", { className: "earlier" }, summary, ...earlier.flatMap(version)),
    );
    home.after(folds.get(key));
  }

  function homeless({ key, page, id }) {
    const { draft, earlier = [], values = [] } = entry(key);
    const cell = cells.find((one) => one.cell.id === id)?.cell;
    const typed = cell || !id.startsWith("exercise-") ? "" : values.flat().join("; ");
    const texts = [draft ?? typed, ...earlier].filter((text) => text && text !== cell?.code);
    const label = [page !== name && page, /^(exercise|scratch)-/.test(id) && id].filter(Boolean);
    return texts.flatMap((text) => [element("p", {}, label.join(", ")), shown(text)]);
  }

  function showHomeless() {
    const items = everyEntry()
      .filter((one) => isHere(one) && !homes.has(one.key))
      .flatMap(homeless);
    section.hidden = !items.length;
    section.querySelector("div").replaceChildren(...items);
  }

  if (!section) return;
  for (const [key, home] of homes) showEarlier(key, home);
  showHomeless();
  storage.addEventListener("elsewhere", ({ detail: key }) => {
    if (homes.has(key)) showEarlier(key, homes.get(key));
    else if (key.startsWith("cell/")) showHomeless();
  });
}
