// Reading and annotating an open notebook.

export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const KEY = "metricslab";

export const codeCells = (panel) =>
  panel.content.widgets.filter(({ model }) => model.type === "code");

export const sourceOf = (cell) => cell.model.sharedModel.getSource();

// The same, for a cell of a notebook's file.
export const textOf = ({ source }) => [source].flat().join("");

export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

export const mentions = (panel, pattern) =>
  codeCells(panel).some((cell) => pattern.test(sourceOf(cell)));

export const isLesson = (panel) => mentions(panel, /\bmetricslab\.exercises\b/);

export const hasExercises = (panel) => mentions(panel, /\bmetricslab\.(exercises|checking)\b/);

export function outputsOf({ model: { outputs } }) {
  return Array.from({ length: outputs.length }, (_, index) => outputs.get(index));
}

export const hasFailed = (cell) => outputsOf(cell).some(({ type }) => type === "error");

export const modelIdOf = (output) => output.data[WIDGET_VIEW]?.model_id;

// Our part of the metadata of a notebook's model or a cell's.
export const notesOf = (model) => model.getMetadata(KEY) ?? {};

export function note(model, changes) {
  model.setMetadata(KEY, { ...notesOf(model), ...changes });
}

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
