// Saves forms and explorers with their notebook, and brings them back without a kernel.
//
// Jupyter's own "save widget state" drops every widget whose kernel has gone, so a lesson would
// survive one reopening but not two. It also makes nbconvert leave out the pictures.

import {
  codeCells,
  debounced,
  isLesson,
  modelIdOf,
  note,
  notesOf,
  outputsOf,
  WIDGET_VIEW,
} from "./notebook.js";

// ipywidgets looks for a model every 100 ms, and reports as missing one that came after its last
// look. By this long after a model came, it has either found it or given up.
const LAST_LOOK = 200; // milliseconds

const isOurs = (model) => model.get("_anywidget_id")?.startsWith("metricslab.");

// ipywidgets hands a notebook's manager only to its renderers, some time after the kernel starts.
async function widgetManager({ sessionContext, content }) {
  await sessionContext.ready;
  while (!content.isDisposed && content.rendermime.getFactory(WIDGET_VIEW)) {
    const renderer = content.rendermime.createRenderer(WIDGET_VIEW);
    const pause = new Promise((resolve) => setTimeout(resolve, 100));
    const manager = await Promise.race([renderer._manager.promise, pause]);
    renderer.dispose();
    if (manager) return manager;
  }
}

// Views of one kind share their script and styles, which are therefore stored once.
function packed(states) {
  const code = [...new Set(Object.values(states).flatMap(({ _esm, _css }) => [_esm, _css]))];
  return { code, states: withCode(states, (text) => code.indexOf(text)) };
}

const unpacked = ({ code, states } = { states: {} }) => withCode(states, (place) => code[place]);

function withCode(states, change) {
  const changed = (state) => ({ ...state, _esm: change(state._esm), _css: change(state._css) });
  return Object.fromEntries(Object.entries(states).map(([id, state]) => [id, changed(state)]));
}

// For a widget that was not saved: its still picture if it has one, in place of "model not found".
function standIn({ data }) {
  const png = data["image/png"]?.replace(/[^\w+/=]/g, "");
  const value = png ? `<img alt="" src="data:image/png;base64,${png}">` : "";
  return { _model_name: "HTMLModel", _model_module: "@jupyter-widgets/controls", value };
}

function redrawIfMissed(cell, output) {
  const renderer = cell.outputArea.widgets[outputsOf(cell).indexOf(output)]?.widgets.at(-1);
  if (renderer?.node.textContent !== "Error displaying widget: model not found") return;
  renderer.removeClass("jupyter-widgets");
  renderer.renderModel(output);
}

export function keepViews(panel, saving) {
  const notebook = panel.context.model;
  const models = new Map();
  const listeners = [];
  const reviewAfterLastLook = debounced(review, LAST_LOOK);
  const reviewSoon = debounced(review, 20);
  let manager, saved, unrestored;

  function* shown() {
    for (const cell of codeCells(panel)) {
      for (const output of outputsOf(cell)) {
        if (modelIdOf(output)) yield { cell, output, id: modelIdOf(output) };
      }
    }
  }

  function load() {
    saved = unpacked(notesOf(notebook).views);
    unrestored = new Set(Array.from(shown(), ({ id }) => id));
  }

  // A view's script runs as soon as it has a model, so an untrusted output never gets one.
  function restore() {
    for (const { output, id } of shown()) {
      if (!output.trusted || !unrestored.delete(id) || manager.has_model(id)) continue;
      const state = saved[id] ? { ...saved[id], python_gone: true } : standIn(output);
      const { _model_name: model_name, _model_module: model_module } = state;
      const model_module_version = state._model_module_version ?? "2.0.0";
      manager.new_model({ model_id: id, model_name, model_module, model_module_version }, state);
      reviewAfterLastLook();
    }
  }

  function follow(id, model) {
    models.set(id, model);
    model.once("destroy", () => models.delete(id));
    if (!isOurs(model)) return;
    // Another tab with this lesson hears of each change too, and has nothing to save.
    model.on("change", () => document.hasFocus() && saving.saveSoon());
    model.on("change:values change:frame", reviewSoon);
    // Jupyter sends a cell's metadata with its code, so a new explorer opens where this one is.
    model.on("change:frame", () => {
      if (!isLesson(panel)) return;
      const cell = [...shown()].find((view) => view.id === id)?.cell;
      if (cell) note(cell.model, { [model.get("bookmark")]: model.get("frame") });
    });
  }

  async function review() {
    if (panel.isDisposed) return;
    if (manager?.restoredStatus) restore();
    for (const { cell, output, id } of [...shown()]) {
      if (!manager?.has_model(id)) continue;
      if (!cell.isDisposed) redrawIfMissed(cell, output);
      const model = await manager.get_model(id);
      if (!models.has(id)) follow(id, model);
    }
    if (!panel.isDisposed) for (const listener of listeners) listener();
  }

  function onRestored() {
    review();
    reviewAfterLastLook();
  }

  function bury(model) {
    model.comm_live = false;
    if (isOurs(model)) model.set_state({ python_gone: true });
  }

  function buryAll() {
    models.forEach(bury);
    review();
  }

  saving.beforeEach(() => {
    const states = {};
    for (const { id } of shown()) {
      const model = models.get(id);
      const { layout: _, ...state } =
        model && isOurs(model) ? model.get_state() : (saved[id] ?? {});
      if (state._esm) states[id] = state;
    }
    if (Object.keys(states).length || notesOf(notebook).views)
      note(notebook, { views: packed(states) });
  });

  load();
  notebook.contentChanged.connect(reviewSoon, panel);
  // Reloading from disk, or an upload, replaces the notebook's contents.
  panel.context.fileChanged.connect(() => saving.isSaving() || load(), panel);
  panel.sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && buryAll(), panel);
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) buryAll();
  }, panel);
  widgetManager(panel).then((found) => {
    manager = found;
    manager?.restored.connect(onRestored, panel);
    onRestored();
  });

  return {
    review: reviewSoon,
    onReview: (listener) => listeners.push(listener),
    // Where each explorer stands, by its bookmark, and what is in each form, by its id.
    settings() {
      const states = Array.from(shown(), ({ id }) => ({
        ...saved[id],
        ...models.get(id)?.attributes,
      }));
      return Object.fromEntries(
        states.map(({ bookmark, frame, page, values }) => [bookmark ?? page?.id, frame ?? values]),
      );
    },
    // Our own views speak for themselves.
    isMute(output) {
      const model = models.get(modelIdOf(output));
      if (model && output.trusted) return !model.comm_live && !isOurs(model);
      return Boolean(modelIdOf(output)) && !output.trusted;
    },
  };
}
