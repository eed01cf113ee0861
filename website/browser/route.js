// The switch that hides what is off the ★ route. A link into a hidden part shows that part.

import { load, onElsewhere, save } from "./storage.js";

const KEY = "route-only";
const SEARCHED = "searched-for";

export const isRouteOnly = () => Boolean(load(KEY));

const all = (selector) => [...document.querySelectorAll(selector)];
const targetOf = ({ hash }) => document.getElementById(decoded(hash.slice(1)));

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function offerRoute() {
  // Before the page is left, since a result may be in another lesson.
  addEventListener("click", ({ target }) => {
    const result = target.closest?.("#search a");
    if (result && isRouteOnly()) save(SEARCHED, result.href);
  });
  const toggle = document.querySelector(".route input");
  if (!toggle) return;
  const apply = () => {
    toggle.checked = isRouteOnly();
    for (const extra of all(".extra")) extra.classList.toggle("is-away", toggle.checked);
    tidyContents();
  };
  toggle.onchange = () => {
    save(KEY, toggle.checked);
    apply();
  };
  onElsewhere(KEY, apply);
  apply();
  showLinked(location);
  addEventListener("hashchange", () => showLinked(location));
  // The address does not change if it is the one that is there already.
  addEventListener("click", ({ target }) => {
    if (target.closest?.("a")?.href === location.href) showLinked(location);
  });
}

function tidyContents() {
  for (const link of all("#contents .sections a"))
    link.closest("li").hidden = Boolean(targetOf(link)?.closest(".is-away"));
}

function showLinked(address) {
  const target = targetOf(address);
  const block = target?.closest("main > *");
  if (!block) return;
  // A search result names only its section, and the words that it found may be anywhere in that.
  const isSearched = load(SEARCHED) === address.href;
  if (isSearched) save(SEARCHED, null);
  const hidden = [block, ...(isSearched ? restOfSection(block) : [])].flatMap(hiddenAround);
  if (!hidden.length) return;
  for (const extra of hidden) extra.classList.remove("is-away");
  tidyContents();
  target.scrollIntoView();
}

function siblings(element, direction, goesOn) {
  const next = element[`${direction}ElementSibling`];
  return next && goesOn(next) ? [next, ...siblings(next, direction, goesOn)] : [];
}

const restOfSection = (block) =>
  siblings(block, "next", (one) => !one.matches("h2, h3, :has(> h2, > h3)"));

// An exercise comes back with its lead-in and its discussion.
function hiddenAround(block) {
  const isHidden = (one) => one.matches(".is-away");
  if (!isHidden(block)) return [];
  return [block, ...siblings(block, "previous", isHidden), ...siblings(block, "next", isHidden)];
}
