// Bring a page to life: explorers and forms at once, and then the editor and Python.

import { keepWriting, offerCode, offerHandIn } from "./code.js";
import { keyOf, migrate } from "./entries.js";
import { offerFrame } from "./frame.js";
import { showLeftovers } from "./leftovers.js";
import { Lesson } from "./lesson.js";
import { keepOffline } from "./offline.js";
import { OwnData } from "./own-data.js";
import { asTyped } from "./package/workfile.js";
import { coverResults } from "./predictions.js";
import { Python } from "./python.js";
import { offerRoute } from "./route.js";
import { offerSafekeeping } from "./safekeeping.js";
import { offerSearch } from "./search.js";
import { showSolved } from "./standing.js";
import { showStatus } from "./status.js";
import { save } from "./storage.js";
import { offerTerms } from "./terms.js";

const HEAD_START = 1000; // milliseconds that the page has to itself, unless Python is asked for

const page = JSON.parse(document.querySelector("#page").textContent);
const site = new URL(".", location.href).href;
const asset = (name) => `${site}assets/${name}?${page.edition}`;
const all = (selector) => [...document.querySelectorAll(selector)];

const setup = { site, files: page.python, cells: page.cells.map(({ cell }) => cell) };
const python = new Python(asset("worker.js"), setup);
showStatus(python);
migrate(page.name, page.cells);
const lesson = new Lesson(page, python);
offerFrame();
offerTerms();
offerRoute();
keepOffline(page, python);
offerSearch(asset);
showSolved();
coverResults(lesson);
offerSafekeeping(lesson);
for (const root of all("#own-data")) new OwnData(root, python);
const homes = new Map();
for (const box of all(".writing")) {
  keepWriting(box, keyOf(page.name, box.id), lesson);
  homes.set(keyOf(page.name, box.id), { element: box, fits: () => true });
}
for (const cell of lesson.cells.values()) {
  const fits = (text) => !cell.hasBox || asTyped(text) !== undefined;
  if (cell.hasBox || cell.spec.is_editable) homes.set(cell.key, { element: cell.root, fits });
}
showLeftovers(page, homes);
if (page.cells.length) save("opened", true); // so that a refusal shows before any work is done

// Nothing else is fetched until the page has all that it needs to be read and dragged.
const loaded = new Promise((resolve) => addEventListener("load", () => setTimeout(resolve)));
const editor = loaded
  .then(() => all(".editor").length && import(asset("editor.js")))
  .catch(() => null);
for (const cell of lesson.cells.values()) {
  offerCode(cell, editor);
  offerHandIn(cell);
}
const startPython = () => python.state === "idle" && python.start();
if (page.starts_python && !navigator.connection?.saveData)
  loaded.then(() => setTimeout(startPython, HEAD_START));
for (const box of all(".editor")) box.addEventListener("focusin", startPython);
