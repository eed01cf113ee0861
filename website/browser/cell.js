// One cell: its output, its form or explorer, and what the browser keeps of them.

import { entry, keep, keyOf, replace, setAside, type } from "./entries.js";
import { Freshness } from "./freshness.js";
import { checksum } from "./package/checksum.js";
import { asCode, asTyped } from "./package/workfile.js";
import { Requests } from "./requests.js";
import { waitingWords } from "./status.js";
import { announce } from "./storage.js";
import { isExplorer, same, View } from "./view.js";

const NO_PYTHON = "The greyed-out controls need Python, which could not be loaded.";

// Kept, beside the learner's own: `ran` (the code last run), `place` (an explorer's), `waiting`
// (requests), and `shown`, which is Python's last word, with the `edition` and `inputs` behind it.
export class Cell {
  view = null;

  constructor(lesson, { cell, view, inputs, replies }) {
    Object.assign(this, { lesson, id: cell.id, spec: cell, key: keyOf(lesson.name, cell.id) });
    this.root = document.querySelector(`[data-cell-id="${cell.id}"]`);
    this.html = this.part(".output").innerHTML;
    this.built = { edition: lesson.edition, view, html: this.html, seen: 0, inputs };
    if (cell.follows === "*") this.built.inputs = { progress: 0 };
    this.hasBox = cell.id.startsWith("exercise-") && view?.page.inputs[0]?.kind === "text";
    this.requests = new Requests(this, replies);
    this.freshness = new Freshness(this);
    // An earlier site's result stays under the learner's code, marked, until it is renewed.
    const { shown } = this.kept;
    const own = { [this.id]: checksum(this.ran) };
    const old = cell.is_editable && shown?.html && { html: shown.html, edition: shown.edition };
    this.shown = { ...this.built, ...(old && { ...old, inputs: own }) };
    this.restore();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get kept() {
    return entry(this.key);
  }

  keep(changes) {
    keep(this.key, changes);
  }

  get draft() {
    return this.kept.draft ?? this.spec.code;
  }

  get ran() {
    return this.kept.ran ?? this.spec.code;
  }

  // For a prediction's outcome, which repeats the pick.
  get isBehindItsForm() {
    const form = !this.view && this.lesson.formOf(this.spec.follows);
    if (!form) return false;
    return form.shown.seen !== this.shown.seen || !form.isJudged;
  }

  get isJudged() {
    return same(this.view.get("values"), this.view.get("judged"));
  }

  // Where its explorer stands, if it has one.
  get place() {
    if (!isExplorer(this.view?.state)) return undefined;
    const { bookmark, frame } = this.view.state;
    return { bookmark, frame };
  }

  // Show what is kept. A tab with another edition of the site may have written it.
  restore() {
    const { shown } = this.kept;
    if (!shown) this.shown = this.built;
    else if (shown.edition === this.lesson.edition) this.shown = shown;
    const { html, view } = this.shown;
    this.#showHtml(html);
    if (!isExplorer(view) || view !== this.drawn) this.#showView(view);
    if (isExplorer(view)) this.#goToPlace();
    else if (view) this.view.update({ values: this.#keptValues() ?? view.values });
  }

  // A box's answer is kept as code too, which is how it travels to Jupyter and back.
  #keptValues() {
    const { draft, values, shown } = this.kept;
    const typed = this.hasBox && draft ? asTyped(draft) : undefined;
    if (typed !== undefined) return [typed];
    if (this.hasBox && draft) {
      this.keep({ draft: undefined });
      setAside(this.key, draft);
    }
    const wereFor = (shown?.view ?? this.built.view)?.page?.id;
    return wereFor === this.view.get("page").id ? values : undefined;
  }

  #keepValues(isTyped) {
    const values = this.view?.get("values");
    const { draft } = this.kept;
    this.keep({ values });
    if (this.hasBox && (isTyped || draft) && values[0] !== asTyped(draft ?? ""))
      type(this.key, values[0] ? asCode(values[0]) : undefined);
  }

  // A prediction has no button, so one that came in a file before Python had noted it is sent now.
  sendPrediction() {
    if (!this.#isUnsent) return;
    const { page, values } = this.view.state;
    this.#press({ id: page.id, action: "check", values });
  }

  get #isUnsent() {
    return this.view?.get("page")?.is_prediction && !this.isJudged && !this.kept.waiting?.length;
  }

  type(code) {
    type(this.key, code === this.spec.code ? undefined : code);
    this.lesson.review();
  }

  run(code) {
    // As when the explorer is handed in over what was typed.
    if (code !== this.draft) replace(this.key, code);
    this.requests.ask({ action: "run", code, frames: this.lesson.frames() });
  }

  reset() {
    replace(this.key, undefined);
    this.keep({ ran: undefined, shown: undefined, waiting: undefined });
    announce(this.key);
  }

  // Run it again for these inputs. Nothing is recorded.
  refresh(inputs) {
    this.lesson.ask({
      key: `refresh ${this.id}`,
      isIdle: true,
      request: () => ({ action: "refresh", cell: this.id }),
      stopped: (why) => this.#showStopped(why, inputs),
    });
    if (this.lesson.python.state === "idle") this.lesson.python.start();
  }

  // Take up Python's word on this cell. `request` is there if it was this cell that asked.
  receive({ html, view, inputs, seen }, request) {
    const old = this.view?.state;
    const isRun = ["run", "refresh"].includes(request?.action);
    if (html !== undefined) this.#showHtml(html);
    if (!view || !old || isRun) this.#showView(view);
    else if (isExplorer(view)) {
      this.view.update(request ? { scene: view.scene } : { scene: view.scene, frame: view.frame });
      return request || this.keep({ place: this.place });
    } else {
      this.view.update({ ...view, values: this.#values(view, request), replies: old.replies + 1 });
    }
    if (this.spec.follows === "*") inputs = { progress: request.progress.length };
    // A hint leaves the verdict above it as fresh or as stale as it was.
    const isNew = html !== undefined || !this.spec.is_editable;
    const result = isNew && { edition: this.lesson.edition, html: this.html, inputs };
    this.#keepShown({ ...this.shown, ...result, seen, view });
    this.#keepValues();
  }

  // An explorer of the learner's own may have too many frames to keep.
  #keepShown(shown) {
    this.shown = shown;
    const isLarge = this.spec.is_editable && isExplorer(shown.view);
    this.keep({ shown: isLarge ? { ...shown, view: null } : shown });
  }

  // What the learner has typed since stays in the box.
  #values(view, request) {
    const { values, page } = this.view.state;
    if (view.page.id !== page.id) return view.values;
    if (request) return same(values, request.message.values) ? view.values : values;
    if (this.#isUnsent) return view.values;
    return this.isJudged || !values.flat().some(Boolean) ? view.values : values;
  }

  #goToPlace() {
    const { place } = this.kept;
    if (place?.bookmark !== this.view.get("bookmark")) return;
    this.view.set("frame", place.frame);
    this.#drawIfStale();
  }

  #showHtml(html) {
    if (html !== this.html) this.part(".output").innerHTML = html;
    this.html = html;
  }

  #showStopped(why, inputs) {
    const words = Object.assign(document.createElement("pre"), { className: "error" });
    words.textContent = why;
    const view = this.spec.check ? this.shown.view : null;
    this.#keepShown({ edition: this.lesson.edition, html: words.outerHTML, view, seen: 0, inputs });
    this.restore();
  }

  #showView(state) {
    this.view?.remove();
    this.part(".view").replaceChildren();
    const handlers = { onChange: () => this.#onChange(), onMessage: (m) => this.#press(m) };
    this.view = state && new View(this.part(".view"), state, handlers);
    this.drawn = state;
    this.tellOfPython();
  }

  #onChange() {
    if (this.place) {
      this.keep({ place: this.place });
      this.#drawIfStale();
    } else this.#keepValues(true);
    this.lesson.review(this.place && this.id);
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
    if (same(this.#drawnFrame(), this.view.get("frame"))) return;
    const request = { action: "draw", cell: this.id };
    this.lesson.ask({ key: this.id, request: () => request });
  }

  #press(message) {
    // A phone's keyboard may add a space, and the answer would then have to wait for Python.
    const values = message.values.map((value) => value.trim?.() ?? value);
    if (message.action === "check") this.view.set("values", values);
    this.requests.ask({
      action: "press",
      message: { ...message, values },
      frames: this.lesson.frames(),
    });
  }

  // Python was stopped before it had answered.
  stopped(why, { action, code }) {
    if (action === "run") this.#showStopped(why, { [this.id]: checksum(code) });
    else this.view.set("replies", this.view.get("replies") + 1);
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
