// Tells when an output no longer comes from what is on screen. The kernel says what went into each
// (see provenance.py), and that is kept with the cell, so it holds after a reload too.

import { checksum } from "./checksum.js";
import { codeCells, folderOf, hasExercises, note, notesOf, sourceOf } from "./notebook.js";

export const CHANGED = "You have changed this cell since it ran. Run it again.";
const BEHIND = "Out of date: something that this depends on has changed since it ran.";

// Returns a function that gives, for each code cell, the words to show or none.
export function followInputs(app, panel, views) {
  if (!hasExercises(panel)) return () => [];
  const { sessionContext, context } = panel;
  let sizes = {}; // of the folder's files, since `progress()` shows one

  function keep(id, inputs) {
    const cell = codeCells(panel).find(({ model }) => model.id === id);
    if (cell) note(cell.model, { inputs });
  }

  function hear(_, { msg: { header, metadata, content } }) {
    // A cell that fails before it starts gets no word from the kernel.
    if (header.msg_type === "execute_request" && metadata.cellId)
      keep(metadata.cellId, { [metadata.cellId]: checksum(content.code) });
    const told = content.payload?.find(({ source }) => source === "metricslab");
    if (told) keep(told.cell, told.inputs);
  }

  async function measureFiles() {
    const keys = codeCells(panel).flatMap(({ model }) => Object.keys(notesOf(model).inputs ?? {}));
    if (!keys.some((key) => key.endsWith(".jsonl"))) return;
    const folder = await app.serviceManager.contents.get(folderOf(context.path)).catch(() => null);
    sizes = Object.fromEntries((folder?.content ?? []).map(({ name, size }) => [name, size]));
    views.review();
  }

  const listen = () => sessionContext.session?.kernel?.anyMessage.connect(hear, panel);
  sessionContext.kernelChanged.connect(listen, panel);
  listen();
  // A lesson is saved after each answer, and whenever the learner comes back to it.
  context.saveState.connect((_, state) => state === "completed" && measureFiles(), panel);
  measureFiles();
  for (const cell of codeCells(panel)) {
    const { id, outputs } = cell.model;
    if (outputs.length && !notesOf(cell.model).inputs) keep(id, { [id]: checksum(sourceOf(cell)) });
  }

  return () => {
    const now = views.settings();
    // It fills from the top, so that a cell is judged by those above it alone.
    return codeCells(panel).map((cell) => {
      const { id, outputs } = cell.model;
      now[id] = checksum(sourceOf(cell));
      const inputs = Object.entries(notesOf(cell.model).inputs ?? {});
      // The file only grows, and may have done so since it was last measured.
      const hasMoved = ([key, then]) =>
        key in now ? JSON.stringify(now[key]) !== JSON.stringify(then) : sizes[key] > then;
      const moved = inputs.filter(hasMoved).map(([key]) => key);
      if (!outputs.length || !moved.length) return "";
      return moved.includes(id) ? CHANGED : BEHIND;
    });
  };
}
