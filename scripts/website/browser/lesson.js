// A page's cells, and what passes between them and Python.

import { Cell } from "./cell.js";
import { addToProgress, PROGRESS, progressFile } from "./progress.js";
import { showSolved } from "./standing.js";
import { save, storage } from "./storage.js";

export class Lesson {
  cells = new Map();

  constructor({ name, edition, cells }, python) {
    Object.assign(this, { name, edition, python });
    for (const data of cells) this.cells.set(data.cell.id, new Cell(this, data));
    for (const cell of this.cells.values()) cell.resume();
    this.#catchUp();
    let told;
    python.addEventListener("change", () => {
      if (told !== python.state) for (const cell of this.cells.values()) cell.tellOfPython();
      told = python.state;
    });
    storage.addEventListener("elsewhere", ({ detail: key }) => {
      if (key.startsWith(PROGRESS)) this.#catchUp();
      [...this.cells.values()].find((cell) => cell.key === key)?.restore();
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

  // As `Python.ask`. Python keeps nothing that matters, so each request says how the page stands.
  ask(job) {
    let request;
    this.python.ask({
      ...job,
      request: () => {
        request = job.request();
        const edited = this.#gather((cell) => cell.kept.ran);
        return { frames: this.frames(), edited, progress: progressFile(), ...request };
      },
      done: (reply) => {
        if (reply.lines) addToProgress(reply.lines);
        for (const [id, state] of Object.entries(reply.cells)) {
          this.cells.get(id).receive(state, id === request.cell ? request : undefined);
        }
        job.done?.(reply);
        if (reply.lines) this.#catchUp();
      },
    });
  }

  #catchUp() {
    const seen = () => this.#gather((cell) => (cell.spec.follows ? cell.shown.seen : undefined));
    this.ask({
      key: "catch up",
      isIdle: true,
      request: () => ({ action: "catch_up", seen: seen() }),
      done: ({ solved }) => {
        save("solved", solved);
        showSolved();
      },
    });
  }
}
