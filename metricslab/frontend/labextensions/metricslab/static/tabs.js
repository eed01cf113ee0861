// A lesson may be open in two tabs. Before one saves, it takes up what the other has saved, where
// Jupyter would offer to overwrite it.

import { note, textOf } from "./notebook.js";

const wrapped = new WeakSet();

export function keepOtherTabsWork(app, context) {
  // With jupyter-collaboration, every tab has the one document.
  if (wrapped.has(context) || context.model.collaborative) return;
  wrapped.add(context);
  const { contents } = app.serviceManager;
  const notebook = context.model.sharedModel;
  const sources = () => new Map(notebook.cells.map((cell) => [cell.id, cell.getSource()]));
  let base = sources(); // as the file had them, when this tab last read or wrote it

  async function takeUpChanges() {
    const { hash } = await contents.get(context.path, { content: false, hash: true });
    if (hash === context.contentsModel.hash) return;
    const file = await contents.get(context.path, { content: true, hash: true });
    if (!file.content.cells.every(({ id }) => id)) return;
    merge(notebook, base, file.content.cells);
    base = new Map(file.content.cells.map((cell) => [cell.id, textOf(cell)]));
    note(context.model, { edition: file.content.metadata.metricslab?.edition });
    context._updateContentsModel(file);
  }

  const save = context.save.bind(context);
  async function mergeAndSave() {
    await takeUpChanges().catch(() => {}); // the save meets the same trouble, and reports it
    const written = sources();
    await save();
    base = written;
  }
  // Tabs take turns, or one could save between the other's reading and writing.
  context.save = () =>
    navigator.locks?.request(`metricslab ${context.path}`, mergeAndSave) ?? mergeAndSave();

  const revert = context.revert.bind(context);
  context.revert = async () => {
    await revert();
    base = sources();
  };
}

// Cell by cell. Where both tabs have changed one, the other's text goes under it.
function merge(notebook, base, theirs) {
  const placeOf = (id) => notebook.cells.findIndex((cell) => cell.id === id);
  let next = 0;
  for (const cell of theirs) {
    const [text, place] = [textOf(cell), placeOf(cell.id)];
    const ours = notebook.cells[place]?.getSource();
    if (place >= 0) next = place + 1;
    if (text === base.get(cell.id) || text === ours) continue;
    if (place < 0) notebook.insertCell(next++, cell);
    else if (ours === base.get(cell.id)) notebook.cells[place].setSource(text);
    else notebook.insertCell(next++, { cell_type: "raw", source: `From another tab:\n\n${text}` });
  }
  for (const [id, text] of base) {
    const isDeleted = !theirs.some((cell) => cell.id === id);
    if (isDeleted && notebook.cells[placeOf(id)]?.getSource() === text)
      notebook.deleteCell(placeOf(id));
  }
}
