// A page's cells, and what passes between them and Python.

import { Cell } from "./cell.js";
import { checksum } from "./package/checksum.js";
import { addToProgress, PROGRESS, progressFile } from "./progress.js";
import { showSolved } from "./standing.js";
import { storage } from "./storage.js";

// Dispatches "review" when anything on the page may have changed, and "work" when the learner has
// done something that is worth keeping.
export class Lesson extends EventTarget {
  cells = new Map();

  constructor({ name, edition, cells }, python) {
    super();
    Object.assign(this, { name, edition, python });
    for (const data of cells) this.cells.set(data.cell.id, new Cell(this, data));
    for (const cell of this.cells.values()) cell.requests.resume();
    this.#catchUp();
    this.review();
    let told;
    python.addEventListener("change", () => {
      if (told === python.state) return;
      told = python.state;
      for (const cell of this.cells.values()) cell.tellOfPython();
      this.review();
    });
    storage.addEventListener("elsewhere", ({ detail: key }) => {
      if (key.startsWith(PROGRESS)) this.#catchUp();
      [...this.cells.values()].find((cell) => cell.key === key)?.restore();
      this.review();
    });
  }

  // An entry for each cell for which `read` gives something.
  #gather(read) {
    const entries = [...this.cells].map(([id, cell]) => [id, read(cell)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  frames() {
    return this.#gather((cell) => cell.place);
  }

  // The cell that asks this prediction.
  formOf(id) {
    const asks = ({ spec, built }) => spec.follows === id && built.view?.page.is_prediction;
    return id && [...this.cells.values()].find(asks);
  }

  // How one of an output's inputs stands: as the learner sees it, and as Python would take it.
  onScreen = (id) => this.#stateOf(id, "draft");
  asRun = (id) => this.#stateOf(id, "ran");

  #stateOf(id, code) {
    if (id === "progress") return progressFile().length;
    const cell = this.cells.get(id);
    return cell.spec.is_editable ? checksum(cell[code]) : cell.place?.frame;
  }

  // With an `input`, only the cells that depend on it.
  review(input) {
    for (const cell of this.cells.values()) {
      if (!input || input in cell.shown.inputs) cell.freshness.review();
    }
    if (!input) this.dispatchEvent(new Event("review"));
  }

  noteWork(element) {
    this.dispatchEvent(new CustomEvent("work", { detail: element.closest("main > *") }));
  }

  // As `Python.ask`. Python keeps nothing that matters, so each request says how the page stands.
  ask(job) {
    let request;
    this.python.ask({
      ...job,
      request: () => {
        const edited = this.#gather((cell) => (cell.spec.is_editable ? cell.kept.ran : undefined));
        request = { frames: this.frames(), edited, progress: progressFile(), ...job.request() };
        return request;
      },
      done: (reply) => this.receive(reply, request, job.done),
    });
  }

  receive(reply, request, done) {
    if (reply.lines) {
      addToProgress(reply.lines);
      showSolved();
    }
    for (const [id, state] of Object.entries(reply.cells)) {
      this.cells.get(id).receive(state, id === request.cell ? request : undefined);
    }
    done?.(reply);
    if (!reply.lines) return;
    this.#catchUp();
    if (request.cell) this.noteWork(this.cells.get(request.cell).root);
  }

  #catchUp() {
    const follows = ({ spec }) => spec.follows && spec.follows !== "*";
    const seen = () => this.#gather((cell) => (follows(cell) ? cell.shown.seen : undefined));
    this.ask({
      key: "catch up",
      isIdle: true,
      request: () => ({ action: "catch_up", seen: seen() }),
      done: () => {
        for (const cell of this.cells.values()) cell.sendPrediction();
      },
    });
  }
}
