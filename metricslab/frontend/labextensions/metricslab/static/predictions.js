// Covers an experiment's result until its prediction has been made, or skipped.

import { createCover } from "./cover.js";
import { codeCells, hasFailed, note, notesOf } from "./notebook.js";

export function coverResults(panel, views) {
  const notebook = panel.context.model;
  const covers = new WeakMap();
  const skipped = () => notesOf(notebook).skipped ?? [];

  function review() {
    const settings = views.settings();
    for (const cell of codeCells(panel)) {
      const id = notesOf(cell.model).result_of;
      if (!id) continue;
      if (!covers.has(cell)) {
        const skip = () => {
          note(notebook, { skipped: [...skipped(), id] });
          review();
        };
        covers.set(cell, createCover(cell.node, skip));
      }
      const isOpen = Boolean(settings[id]?.[0]) || skipped().includes(id) || hasFailed(cell);
      const { element, cover } = covers.get(cell);
      cover(!isOpen);
      if (isOpen || !cell.model.outputs.length) element.remove();
      else if (!element.parentNode) cell.outputArea.node.append(element);
    }
  }

  views.onReview(review);
  review();
}
