// One cell's requests. Each is answered from the stored replies, or kept until Python can take it.

import { progressFile } from "./progress.js";
import { StoredReplies } from "./replies.js";

const PATIENCE = 300; // milliseconds before a wait is mentioned

export class Requests {
  #cell;
  #stored;
  #unanswered = new Set();
  #timer;

  constructor(cell, replies) {
    this.#cell = cell;
    this.#stored = new StoredReplies(replies);
  }

  // Ask again what was asked just before the page was closed.
  resume() {
    const cell = this.#cell;
    const waiting = [cell.kept.waiting ?? []].flat();
    if (waiting.length) cell.keep({ waiting: undefined });
    for (const request of waiting) {
      if (request.action === "run" ? cell.spec.is_editable : cell.view) this.ask(request);
    }
  }

  ask(asked) {
    const cell = this.#cell;
    const request = { ...asked, cell: cell.id, ticket: Math.random() };
    const done = () => {
      const { action, code } = request;
      if (action === "run") cell.keep({ ran: code === cell.spec.code ? undefined : code });
      this.#finish(request);
    };
    if (this.#answerAtOnce(request, done)) return;
    cell.keep({ waiting: [...(cell.kept.waiting ?? []), request] });
    this.#unanswered.add(request);
    this.#showBusy();
    cell.lesson.ask({
      key: request.ticket,
      request: () => {
        this.#forget(request); // from here, or a reload would meet the same endless loop
        return { ...request, shown: request.message && cell.view.state };
      },
      done,
      stopped: (why) => {
        cell.stopped(why, request);
        this.#finish(request);
      },
    });
  }

  #answerAtOnce(request, done) {
    const cell = this.#cell;
    const { lesson, shown } = cell;
    if (["ready", "busy"].includes(lesson.python.state)) return false;
    const reply = this.#stored.answer(request, cell.view?.state, progressFile());
    if (!reply) return false;
    if (!["hint", "solution"].includes(request.message?.action)) this.#withdrawEarlier();
    const { view, html, inputs = shown.inputs, others = {}, lines } = reply;
    const seen = cell.spec.follows ? shown.seen + lines.length : 0;
    const cells = { [cell.id]: { view, html, inputs, seen } };
    for (const id in others) cells[id] = { html: others[id], inputs: {}, seen };
    lesson.receive({ cells, lines: lines.join("") }, request, done);
    lesson.review();
    return true;
  }

  // Or Python's word on an earlier answer would take the place of that on a later one.
  #withdrawEarlier() {
    for (const request of this.#unanswered) {
      this.#cell.lesson.python.withdraw(request.ticket);
      this.#forget(request);
      this.#finish(request);
    }
  }

  #forget({ ticket }) {
    const { waiting = [] } = this.#cell.kept;
    this.#cell.keep({ waiting: waiting.filter((other) => other.ticket !== ticket) });
  }

  #finish(request) {
    this.#unanswered.delete(request);
    this.#showBusy();
  }

  #showBusy() {
    const cell = this.#cell;
    if (!cell.spec.is_editable) return;
    const isBusy = [...this.#unanswered].some(({ action }) => action === "run");
    clearTimeout(this.#timer);
    cell.root.ariaBusy = isBusy;
    const show = () => {
      cell.part(".waiting").hidden = !isBusy;
    };
    if (isBusy) this.#timer = setTimeout(show, PATIENCE);
    else show();
  }
}
