// Keeps a slip in one cell from spreading to the rest of a lesson.

import { codeCells } from "./notebook.js";

const RUN_AND_ADVANCE = "notebook:run-cell-and-select-next";
const GO_ON = "raises-exception"; // the tag with which an error does not stop the cells below

export function containSlips(app, panel) {
  const notebook = panel.content;

  function letRunAllPassErrors() {
    for (const { model } of codeCells(panel)) {
      const tags = model.getMetadata("tags") ?? [];
      if (!tags.includes(GO_ON)) model.setMetadata("tags", [...tags, GO_ON]);
    }
  }

  function takeTyping() {
    notebook.mode = "edit";
    requestAnimationFrame(() => notebook.activeCell.editor?.focus());
  }

  // Jupyter opens a text cell on a double click, but goes on taking keys as commands.
  function afterDoubleClick() {
    const cell = notebook.activeCell;
    if (cell?.model.type === "markdown" && !cell.rendered) takeTyping();
  }

  // So it does when Shift+Enter arrives at the box for writing.
  function afterCommand(_, { id }) {
    const isAtBox = notebook.activeCell?.model.id.startsWith("writing-");
    if (id === RUN_AND_ADVANCE && isAtBox && app.shell.currentWidget === panel) takeTyping();
  }

  letRunAllPassErrors();
  notebook.model.cells.changed.connect(() => queueMicrotask(letRunAllPassErrors), panel);
  panel.node.addEventListener("dblclick", afterDoubleClick);
  app.commands.commandExecuted.connect(afterCommand, panel);
}
