// Marks a cell's output as out of date when what went into it has changed, and renews what it can.

import { waitingWords } from "./status.js";
import { same } from "./view.js";

const PATIENCE = 300; // milliseconds: most are renewed sooner, and then nothing jumps
const CHANGED = "You have changed the code since this result.";
const UNCHECKED = "Out of date: your code above has changed. Check it, and this will follow.";
const BEHIND = "Out of date: this has not been run since the page or the code above it changed.";

export class Freshness {
  #cell;
  #notice = Object.assign(document.createElement("p"), { hidden: true });
  #timer;
  #asked;

  constructor(cell) {
    this.#cell = cell;
    this.#notice.className = "metricslab-notice stale";
    cell.part(".output").before(this.#notice);
  }

  review() {
    const cell = this.#cell;
    const { lesson, shown, spec, id } = cell;
    const moved = (state) =>
      Object.keys(shown.inputs).filter((key) => !same(shown.inputs[key], state(key)));
    const [onScreen, inPython] = [moved(lesson.onScreen), moved(lesson.asRun)];
    const isOld = shown.edition !== lesson.edition;
    // An answer is marked again for a new site, but otherwise the learner's code runs on request.
    const renews = spec.is_editable ? Boolean(spec.check) && isOld : inPython.length > 0;
    if (renews) this.#renew();
    else this.#asked = undefined;
    const isAwaited = renews || cell.isBehindItsForm;
    const hasResult = Boolean(shown.html) || Boolean(cell.place);
    let words = "";
    if (isAwaited) words = `Not up to date yet. ${waitingWords(lesson.python, true)}`;
    else if (onScreen.includes(id)) words = CHANGED;
    else if (onScreen.length || isOld) words = spec.is_editable ? BEHIND : UNCHECKED;
    this.#show(hasResult ? words : "", isAwaited);
  }

  #renew() {
    const { lesson, shown } = this.#cell;
    const wanted = Object.fromEntries(Object.keys(shown.inputs).map((k) => [k, lesson.asRun(k)]));
    if (same(wanted, this.#asked)) return;
    this.#asked = wanted;
    this.#cell.refresh(wanted);
  }

  #show(words, isAwaited) {
    const notice = this.#notice;
    this.#cell.root.classList.toggle("is-stale", Boolean(words));
    notice.textContent = words;
    if (words && isAwaited && notice.hidden) {
      this.#timer ??= setTimeout(() => Object.assign(notice, { hidden: false }), PATIENCE);
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    notice.hidden = !words;
  }
}
