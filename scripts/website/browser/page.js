// Bring a page to life: explorers and forms at once, and then the editor and Python.

import { keepWriting, offerCode, offerHandIn, openOnPrediction } from "./code.js";
import { offerContents, offerTheme, reachScrollers } from "./frame.js";
import { Lesson } from "./lesson.js";
import { downloadProgress, offerProgressFile } from "./progress.js";
import { Python } from "./python.js";
import { offerSearch } from "./search.js";
import { showSolved } from "./standing.js";
import { showStatus } from "./status.js";
import { save } from "./storage.js";

const HEAD_START = 1000; // milliseconds that the page has to itself, unless Python is asked for

const page = JSON.parse(document.querySelector("#page").textContent);
const site = new URL(".", location.href).href;
const asset = (name) => `${site}assets/${name}?${page.edition}`;
const all = (selector) => [...document.querySelectorAll(selector)];

const setup = { site, files: page.python, cells: page.cells.map(({ cell }) => cell) };
const python = new Python(asset("worker.js"), setup);
showStatus(python);
const lesson = new Lesson(page, python);
offerTheme();
offerContents();
offerSearch(asset);
reachScrollers();
showSolved();
all(".result").forEach(openOnPrediction);
for (const section of all(".keeping")) offerProgressFile(section, lesson);
for (const button of all(".download")) button.onclick = downloadProgress;
for (const [n, box] of all(".writing").entries()) keepWriting(box, `writing/${page.name}/${n}`);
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
for (const box of all(".question")) box.addEventListener("focusin", startPython);
