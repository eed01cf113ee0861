// The page for a visitor's own file. Python reads it and fills the pickers; this only shows them.

import { offerFile } from "./own-file.js";
import { download } from "./package/workfile.js";
import { waitingWords } from "./status.js";
import { same, View } from "./view.js";

const PAUSE = { drag: 150, typing: 500 }; // milliseconds of rest before Python is asked
const LONG_WAIT = 600; // milliseconds, after which the page says what it is waiting for
const STOPPED = "Python was stopped before it had finished.";

export class OwnData {
  #root;
  #python;
  #file; // its `name`, its bytes as a `blob`, and a `number` by which Python knows it again
  #choices; // those to open it with, until the pickers are filled
  #turn = 0; // counts the changes, so that a reply to an earlier one is dropped
  #timers = [];
  #isLate = false;
  #view;
  #saved; // the report as a file, only while it is current
  #wantsDownload = false;

  constructor(root, python) {
    this.#root = root;
    this.#python = python;
    offerFile(root, {
      onChosen: (name) => this.#close(name),
      onRead: (file, choices) => this.#open(file, choices),
      onFailed: (text) => this.#showProblem({ picker: "file", text }),
    });
    for (const picker of this.#pickers) picker.oninput = () => this.#onChoice(picker);
    this.#find(".again").onclick = () => this.#setUp();
    this.#find(".save").onclick = () => {
      if (this.#saved) download(this.#saved);
      else this.#wantsDownload = true;
    };
    python.addEventListener("change", () => this.#isLate && this.#say(waitingWords(python)));
  }

  #find(selector) {
    return this.#root.querySelector(selector);
  }

  get #pickers() {
    return [...this.#root.querySelectorAll("[aria-describedby][name]")];
  }

  #close(name) {
    this.#outdate();
    this.#file = null;
    this.#showProblem();
    this.#showExplorer();
    this.#showReport();
    for (const picker of this.#pickers) picker.value = "";
    for (const section of this.#root.querySelectorAll("section")) section.hidden = true;
    this.#showFile({ name, size: "", notes: [] });
  }

  #open(file, choices) {
    this.#file = { ...file, number: this.#turn };
    this.#choices = choices;
    this.#setUp();
  }

  #onChoice({ name, type }) {
    // Each of these belonged to the column that has gone.
    if (name === "truth") this.#find("#positive").value = "";
    if (name === "score") this.#find("#threshold").value = "";
    this.#setUp(type === "text" ? PAUSE.typing : 0);
  }

  #setUp(pause = 0) {
    this.#find(".view").inert = true;
    this.#ask("set_up", pause, ({ file, pickers = {}, remark = "", explorer, problem }) => {
      if (file) {
        this.#choices = null;
        this.#showFile(file);
      }
      for (const [name, picker] of Object.entries(pickers)) fill(this.#find(`#${name}`), picker);
      this.#find(".choices").hidden = !file;
      this.#find(".remark").textContent = remark;
      this.#find(".threshold").hidden = !explorer && problem?.picker !== "threshold";
      this.#showExplorer(explorer);
      this.#showProblem(problem);
      if (problem) this.#showReport();
      else this.#report();
    });
  }

  #report(pause = 0) {
    this.#ask("report", pause, ({ report, problem }) => {
      this.#showProblem(problem);
      this.#showReport(report);
    });
  }

  #ask(action, pause, show) {
    const turn = this.#outdate();
    const ifCurrent = (act) => (reply) => {
      if (turn !== this.#turn) return;
      this.#rest();
      act(reply);
    };
    const { blob, ...known } = this.#file;
    const chosen = Object.fromEntries(this.#pickers.map(({ name, value }) => [name, value]));
    // A box that has been emptied stands for where the slider starts.
    chosen.threshold ||= action === "report" ? this.#find("#threshold").placeholder : "";
    const request = { action, file: blob, own_file: known, choices: this.#choices ?? chosen };
    const job = {
      key: "own data",
      request: () => request,
      done: ifCurrent(show),
      stopped: ifCurrent(() => this.#showStopped()),
    };
    const tell = () => {
      this.#isLate = true;
      this.#say(waitingWords(this.#python));
    };
    this.#find(".output").ariaBusy = true;
    this.#timers = [
      setTimeout(() => this.#python.ask(job), pause),
      setTimeout(tell, pause + LONG_WAIT),
    ];
  }

  // From now on the report on the page, and any that is on its way, is for other choices.
  #outdate() {
    this.#saved = null;
    this.#rest();
    return ++this.#turn;
  }

  #rest() {
    this.#timers.forEach(clearTimeout);
    this.#isLate = false;
    this.#find(".output").ariaBusy = null;
    this.#find(".again").hidden = true;
    this.#say("");
  }

  #say(words) {
    const status = this.#find(".news [role=status]");
    if (status.textContent !== words) status.textContent = words;
  }

  #showStopped() {
    this.#showExplorer();
    this.#showReport();
    this.#say(STOPPED);
    this.#find(".again").hidden = false;
  }

  #showFile({ name, size, notes }) {
    this.#root.classList.add("has-file");
    this.#find(".file b").textContent = name;
    this.#find(".file span").textContent = size;
    const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
    this.#find(".notes").replaceChildren(...notes.map(item));
  }

  #showProblem({ picker, text } = {}) {
    for (const place of this.#root.querySelectorAll(".problem[id]")) {
      const isHere = place.id === `${picker}-problem`;
      place.textContent = isHere ? text : "";
      if (isHere) place.closest("details")?.setAttribute("open", "");
    }
    for (const one of this.#pickers) one.ariaInvalid = one.name === picker || null;
  }

  #showExplorer(explorer) {
    const [holder, box] = [this.#find(".view"), this.#find("#threshold")];
    this.#view?.remove();
    this.#view = null;
    holder.replaceChildren();
    holder.inert = false;
    if (!explorer) return;
    const threshold = () => explorer.thresholds[this.#view.get("frame")[0]];
    let reported;
    const onChange = () => {
      if (threshold() === reported) return;
      box.value = reported = threshold();
      this.#report(PAUSE.drag);
    };
    this.#view = new View(holder, explorer.view, { onChange });
    box.placeholder = reported = threshold();
    if (box !== document.activeElement) box.value = reported;
  }

  #showReport(report) {
    const output = this.#find(".output");
    const folds = () => [...output.querySelectorAll("summary")];
    const open = folds().flatMap((fold) => (fold.parentNode.open ? [fold.textContent] : []));
    output.innerHTML = report?.html ?? "";
    for (const fold of folds()) fold.parentNode.open ||= open.includes(fold.textContent);
    // Leaving this tab would lose the file.
    for (const link of output.querySelectorAll("a")) link.target = "_blank";
    this.#find(".report").hidden = !report;
    this.#saved = report && new File([report.page], report.name, { type: "text/html" });
    if (report && this.#wantsDownload) download(this.#saved);
    this.#wantsDownload = false;
  }
}

function fill(select, { options, value }) {
  // Replacing them would shut a list that the visitor has just opened.
  const shown = [...select.options].map(({ value, text }) => [value, text]);
  if (!same(shown, options))
    select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  select.value = value;
}
