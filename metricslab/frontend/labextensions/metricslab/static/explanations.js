// Puts a notice under an output that is out of date, or wrong only because Python has restarted.

import { guardKeys } from "./keys.js";
import { codeCells, isLesson, outputsOf, sourceOf } from "./notebook.js";
import { createNotice, GONE } from "./notice.js";
import { CHANGED } from "./staleness.js";

function defines(cell, name) {
  const ways = [
    `(from \\S+ )?import .*\\b${name}\\b`,
    `(def|class) ${name}\\b`,
    `[\\w, ()]*\\b${name}\\b[\\w, ()]*=[^=]`,
  ];
  return new RegExp(`^(${ways.join("|")})`, "m").test(sourceOf(cell));
}

// A name that no cell above defines is a slip of typing, which running them would not mend.
function aboutMissingName(output, cellsAbove) {
  if (output.type !== "error") return "";
  const name = /^name '(\w+)' is not defined/.exec(output.toJSON().evalue)?.[1];
  if (!name || !cellsAbove.some((cell) => defines(cell, name))) return "";
  return `Nothing is lost. “${name}” comes from a cell above, which has not run since Python started, or has an error.`;
}

export function explainOutputs(panel, views, staleness) {
  const notices = new WeakMap();

  function noticeOf(cell) {
    if (!notices.has(cell)) notices.set(cell, createNotice());
    return notices.get(cell);
  }

  // A lesson's plain sliders, and these notices, get the same rule for keys as our own views.
  const isControl = (target) => target.closest(".jupyter-widgets, .metricslab-notice");
  if (isLesson(panel)) panel.disposed.connect(guardKeys(panel.content.viewportNode, isControl));

  views.onReview(() => {
    const cells = codeCells(panel);
    const explainsErrors = isLesson(panel);
    const stale = staleness();
    cells.forEach((cell, index) => {
      const outputs = outputsOf(cell);
      const isMute = outputs.some(views.isMute);
      const about = (output) =>
        explainsErrors ? aboutMissingName(output, cells.slice(0, index)) : "";
      const words = stale[index] || (isMute ? GONE : outputs.map(about).join(""));
      const { element, show } = noticeOf(cell);
      show(words, words !== CHANGED);
      if (!words) element.remove();
      else if (!element.parentNode) cell.outputArea.node.append(element);
      cell.toggleClass("metricslab-dead", isMute);
      cell.toggleClass("metricslab-stale", Boolean(stale[index]));
      // A slider that still moved would leave its picture behind.
      for (const widget of cell.outputArea.node.querySelectorAll(".jupyter-widgets"))
        widget.inert = isMute;
    });
  });
}
