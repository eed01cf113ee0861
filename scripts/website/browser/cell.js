// One cell: its output, its form or explorer, and what the browser keeps of them.

import { waitingWords } from "./status.js";
import { load, save } from "./storage.js";
import { isExplorer, same, View } from "./view.js";

const PATIENCE = 300; // milliseconds before a wait is mentioned
const NO_PYTHON = "The greyed-out controls need Python, which could not be loaded.";

// Kept, by name: `draft` and `ran` (code), `place` (an explorer's), `waiting` (a request), and
// `shown`, which is Python's last word on this `edition` of the site.
export class Cell {
  view = null;
  #edits = "";
  #unanswered = 0;
  #timer;

  constructor(lesson, { cell, view }) {
    Object.assign(this, { lesson, id: cell.id, spec: cell, key: `cell/${lesson.name}/${cell.id}` });
    this.root = document.querySelector(`[data-cell-id="${cell.id}"]`);
    this.built = { view, html: this.part(".output").innerHTML, seen: 0 };
    this.restore();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get kept() {
    return load(this.key) ?? {};
  }

  keep(changes) {
    save(this.key, { ...this.kept, ...changes });
  }

  get shown() {
    const { shown } = this.kept;
    return { ...this.built, ...(shown?.edition === this.lesson.edition && shown) };
  }

  // Where its explorer stands, if it has one.
  get place() {
    if (!isExplorer(this.view?.state)) return undefined;
    const { bookmark, frame } = this.view.state;
    return { bookmark, frame, edits: this.#edits };
  }

  // Show what is kept. An explorer's frames are too large to keep, so Python may have to make them.
  restore() {
    const { html, view } = this.shown;
    const { ran, values } = this.kept;
    this.#showHtml(html);
    if (!isExplorer(this.view?.state)) this.#showView(view);
    if (isExplorer(view)) this.#goToPlace();
    else if (values && this.view) this.view.update({ values });
    if (ran !== undefined && isExplorer(view)) this.#draw();
  }

  // Ask again what was asked just before the page was closed.
  resume() {
    const { waiting, shown } = this.kept;
    if (waiting && waiting.edition === this.lesson.edition) this.#ask(waiting);
    else if (shown?.needsPython) this.#draw();
  }

  run(code) {
    this.keep({ draft: code });
    this.#ask({ action: "run", code, frames: this.lesson.frames() });
  }

  reset() {
    this.keep({ draft: undefined, ran: undefined, shown: undefined, waiting: undefined });
    this.#edits = "";
    this.#showHtml(this.built.html);
    this.#showView(this.built.view);
  }

  // Take up Python's word on this cell. `request` is there if it was this cell that asked.
  receive({ html, view, edits, seen }, request) {
    const old = this.view?.state;
    const isRun = request?.action === "run";
    if (html !== undefined) this.#showHtml(html);
    if (isExplorer(view)) this.#receiveExplorer(view, edits, request);
    else if (!view || !old || isRun) this.#showView(view);
    else
      this.view.update({ ...view, values: this.#values(view, request), replies: old.replies + 1 });
    if (isExplorer(view) && !isRun) return;
    const shown = { edition: this.lesson.edition, html: html ?? this.shown.html, seen };
    if (isExplorer(view)) shown.needsPython = !isExplorer(this.built.view);
    else shown.view = view;
    this.keep({ shown, values: this.view?.get("values") });
  }

  // What the learner has typed since stays in the box.
  #values(view, request) {
    const { values, judged, page } = this.view.state;
    if (view.page.id !== page.id) return view.values;
    if (request) return same(values, request.message.values) ? view.values : values;
    return same(values, judged) || !values.flat().some(Boolean) ? view.values : values;
  }

  #receiveExplorer(view, edits, request) {
    if (request?.action === "run" || edits !== this.#edits || !this.place) {
      const isOurs = request?.action === "draw";
      this.#edits = edits;
      this.#showView(view);
      if (isOurs) this.#goToPlace();
    } else {
      this.view.update(request ? { scene: view.scene } : { scene: view.scene, frame: view.frame });
    }
    if (request?.action !== "draw") this.keep({ place: this.place });
  }

  #goToPlace() {
    const { place } = this.kept;
    if (place?.bookmark !== this.view.get("bookmark")) return;
    this.view.set("frame", place.frame);
    this.#drawIfStale();
  }

  #showHtml(html) {
    const output = this.part(".output");
    if (html !== (this.html ?? this.built.html)) output.innerHTML = html;
    this.html = html;
  }

  #showView(state) {
    this.view?.remove();
    this.part(".view").replaceChildren();
    const handlers = { onChange: () => this.#onChange(), onMessage: (m) => this.#press(m) };
    this.view = state && new View(this.part(".view"), state, handlers);
    this.tellOfPython();
  }

  #onChange() {
    if (!this.place) return this.keep({ values: this.view.get("values") });
    this.keep({ place: this.place });
    this.#drawIfStale();
  }

  // The places at which the controls that need Python were drawn.
  #drawnAt() {
    const scene = this.view.get("scene");
    if (this.parsed?.scene !== scene) this.parsed = { scene, at: JSON.parse(scene).drawn_at };
    return this.parsed.at;
  }

  #drawnFrame() {
    return this.view.get("frame").map((position, axis) => this.#drawnAt()[axis] ?? position);
  }

  #drawIfStale() {
    if (!same(this.#drawnFrame(), this.view.get("frame"))) this.#draw();
  }

  #draw() {
    const request = { action: "draw", cell: this.id };
    this.lesson.ask({ key: this.id, request: () => request });
  }

  #press(message) {
    this.#ask({
      action: "press",
      message,
      step: this.view.get("step_asked"),
      frames: this.lesson.frames(),
    });
  }

  #ask(asked) {
    const request = { ...asked, cell: this.id, edition: this.lesson.edition };
    const isRun = request.action === "run";
    const finish = () => isRun && this.#setBusy(-1);
    this.keep({ waiting: request });
    if (isRun) this.#setBusy(1);
    this.lesson.ask({
      request: () => {
        this.keep({ waiting: undefined }); // from here, or a reload would meet the same endless loop
        return request;
      },
      done: () => {
        if (isRun) this.keep({ ran: request.code === this.spec.code ? undefined : request.code });
        finish();
      },
      stopped: (why) => {
        const words = Object.assign(document.createElement("pre"), { className: "error" });
        words.textContent = why;
        if (isRun) this.#showHtml(words.outerHTML);
        else this.view.set("replies", this.view.get("replies") + 1);
        finish();
      },
    });
  }

  #setBusy(change) {
    this.#unanswered += change;
    clearTimeout(this.#timer);
    this.root.ariaBusy = this.#unanswered > 0;
    const show = () => {
      this.part(".waiting").hidden = !this.#unanswered;
    };
    if (this.#unanswered) this.#timer = setTimeout(show, PATIENCE);
    else show();
  }

  tellOfPython() {
    const { python } = this.lesson;
    const isAlone = python.state === "failed" && Boolean(this.place);
    if (isAlone) this.view.set("frame", this.#drawnFrame());
    this.view?.tell(waitingWords(python, Boolean(this.place)), isAlone && NO_PYTHON);
    const waiting = this.part(".waiting");
    if (!waiting) return;
    waiting.firstElementChild.textContent = waitingWords(python);
    waiting.lastElementChild.hidden = python.state !== "busy";
  }
}
