// Say how Python is getting on, and when it or the browser's storage has failed.

import { isSaving, storage } from "./storage.js";

const LONG_RUN = 1500; // milliseconds, after which the top bar offers to stop it
const STOPPED = "Stopped. If it seemed endless, check that each loop can finish.";

export function waitingWords({ state }, isPicture = false) {
  if (state === "failed") return "Python could not be loaded. This will wait until it can be.";
  if (state === "ready" || state === "busy") return "Python is working…";
  return `Python is still loading. This will be ${isPicture ? "drawn" : "answered"} as soon as it is ready.`;
}

const find = (selector) => document.querySelector(selector);
let worksOffline = false;
const readyWords = () => (worksOffline ? "Ready offline" : "Python is ready");

export function showOffline(isStored) {
  const [words, before] = [find("#python > span"), readyWords()];
  worksOffline = isStored;
  if (words.textContent === before) words.textContent = readyWords();
  find("#stored")?.remove();
  if (isStored)
    find("footer").prepend(find("#offline-notes").content.children.stored.cloneNode(true));
}

export function offerNewSite() {
  if (find("#new-site") || !isSaving()) return;
  const note = find("#offline-notes").content.children["new-site"].cloneNode(true);
  const [reload, later] = note.querySelectorAll("button");
  reload.onclick = () => location.reload();
  later.onclick = () => Object.assign(note, { hidden: true });
  find("#no-python").after(note);
}

export function showStatus(python) {
  const [status, bar, failure] = ["#python", "#loading", "#no-python"].map(find);
  const [words, stop] = status.children;
  let timer;
  python.addEventListener("change", () => {
    const { state, share } = python;
    const loading = share < 1 ? `Loading Python ${Math.floor(100 * share)}%` : "Starting Python";
    status.dataset.state = state;
    words.textContent = { loading, failed: "No Python" }[state] ?? readyWords();
    bar.hidden = state !== "loading";
    bar.value = 0.9 * share; // starting it takes the rest
    failure.hidden = state !== "failed";
    failure.querySelector(".reason").textContent = python.reason ?? "";
    clearTimeout(timer);
    stop.hidden = true;
    if (state !== "busy") return;
    timer = setTimeout(() => {
      words.textContent = "Running";
      stop.hidden = false;
    }, LONG_RUN);
  });
  failure.querySelector("button").onclick = () => python.start();
  addEventListener("online", () => python.state === "failed" && python.start());
  addEventListener("click", ({ target }) => target.closest?.(".stop") && python.stop(STOPPED));
  storage.addEventListener("trouble", () => {
    find("#no-storage").hidden = isSaving();
  });
}
