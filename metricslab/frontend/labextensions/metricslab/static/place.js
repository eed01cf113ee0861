// A lesson opens at the cell that the learner was in, and stays there while its outputs fill in.

import { codeCells, isLesson, note, notesOf } from "./notebook.js";
import { RUN_ALL } from "./notice.js";

const LINK = "metricslab-link";
const RUNS_ALL = ["notebook:run-all-cells", "notebook:restart-run-all"];
const SETTLING = 3000; // milliseconds, for outputs to be drawn

export function keepPlace(app, panel, saving, library) {
  const notebook = panel.content;
  let held;
  let active; // as it was before the command that is running now

  // Keep a cell in view until `filled`, and a little longer, unless the learner moves on first.
  function hold(id, filled = panel.sessionContext.ready) {
    const index = notebook.widgets.findIndex((cell) => cell.model.id === id);
    if (index < 0) return;
    held?.abort();
    notebook.deselectAll();
    notebook.activeCellIndex = index;
    const own = new AbortController();
    const release = () => own.abort();
    const growth = new ResizeObserver(() => notebook.scrollToItem(index, "center").catch(() => {}));
    held = own;
    growth.observe(notebook.viewportNode);
    own.signal.onabort = () => growth.disconnect();
    const options = { capture: true, passive: true, signal: own.signal };
    for (const input of ["wheel", "pointerdown", "keydown"]) {
      document.addEventListener(input, release, options);
    }
    filled.finally(() => setTimeout(release, SETTLING));
  }

  // Run All would leave the learner at the foot of the lesson.
  async function runAll({ target }) {
    const here = notebook.widgets.find((cell) => cell.node.contains(target));
    const { NotebookActions } = await library("@jupyterlab/notebook");
    const { sessionContext } = panel;
    // Left to itself, Jupyter would start a kernel for the first cell and only clear the rest.
    if (sessionContext.hasNoKernel) {
      await sessionContext.changeKernel({ name: notebook.model.defaultKernelName });
    }
    const running = NotebookActions.runCells(notebook, codeCells(panel), sessionContext);
    hold(here.model.id, finished(running));
    notebook.activate();
  }

  // Jupyter's own promise ends at the first error, with the other cells still in the queue.
  async function finished(running) {
    await running;
    const last = panel.sessionContext.session?.kernel?.requestExecute({ code: "", silent: true });
    await last?.done.catch(() => {});
  }

  function stayAfterRunAll(_, { id, result }) {
    if (!RUNS_ALL.includes(id) || app.shell.currentWidget !== panel) return;
    const { top, bottom } = notebook.node.getBoundingClientRect();
    const inView = notebook.widgets.filter(({ node }) => {
      const box = node.getBoundingClientRect();
      return box.height && box.bottom > top && box.top < bottom;
    });
    const here = inView.includes(active) ? active : inView[inView.length >> 1];
    hold(here?.model.id, finished(result));
  }

  // Notebook 7 opens a link in a new tab, and drops its fragment, so the link waits in storage.
  function noteLink(event) {
    const link = event.target.closest?.(":is(.metricslab-progress, .metricslab-form) a");
    if (!link) return;
    const file = link.pathname.split("/").pop();
    if (link.hash) localStorage.setItem(LINK, file + link.hash);
    if (link.closest(".metricslab-form")) {
      // Jupyter opens an output's links itself, but one in a widget would load the whole app again.
      event.preventDefault();
      const path = panel.context.path.replace(/[^/]*$/, file);
      app.commands.execute("docmanager:open", { path });
    }
    followLink();
  }

  function followLink() {
    const [file, id] = localStorage.getItem(LINK)?.split("#cell-id=") ?? [];
    if (file !== panel.context.path.split("/").pop()) return;
    localStorage.removeItem(LINK);
    hold(id);
    // So that Shift+Enter runs it: a cell that was not yet drawn could not take the focus.
    panel.sessionContext.ready.then(() => notebook.activate());
  }

  // `metricslab start` returns to the lesson that was saved last.
  function arrive() {
    if (app.shell.currentWidget !== panel) return;
    followLink();
    saving.saveSoon();
  }

  panel.node.addEventListener(RUN_ALL, runAll);
  notebook.activeCellChanged.connect(() => held?.abort(), panel);
  if (!isLesson(panel)) return;
  panel.node.addEventListener("click", noteLink, true);
  app.commands.commandExecuted.connect(stayAfterRunAll, panel);
  notebook.activeCellChanged.connect(() => {
    queueMicrotask(() => {
      active = notebook.activeCell;
    });
  }, panel);
  saving.beforeEach(() => note(notebook.model, { place: notebook.activeCell?.model.id }));
  hold(notesOf(notebook.model).place);
  app.shell.currentChanged.connect(arrive, panel);
  addEventListener("focus", arrive);
  panel.disposed.connect(() => removeEventListener("focus", arrive));
  notebook.activeCellChanged.connect(saving.saveSoon, panel);
  arrive();
}
