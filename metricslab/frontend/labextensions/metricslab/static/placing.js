// Puts the code and writing that were done on the website into a notebook.

import { checksum } from "./checksum.js";
import { textOf } from "./notebook.js";
import { asCode } from "./workfile.js";

const rawCell = (id, source) => ({ cell_type: "raw", id, metadata: {}, source });
const NOT_RUN = { outputs: [], execution_count: null };

// A copy of the notebook. What has no cell there goes at its end, as text that never runs.
export function withWork(original, entries) {
  const notebook = structuredClone(original);
  const { cells } = notebook;

  function write(cell, source) {
    if (textOf(cell) === source) return;
    Object.assign(cell, { source }, cell.cell_type === "code" && NOT_RUN);
    // A lesson with no place is taken to be untouched.
    notebook.metadata.metricslab = { ...notebook.metadata.metricslab, place: cell.id };
  }

  function cellFor(id, make = rawCell, place = cells.length) {
    if (!cells.some((cell) => cell.id === id)) cells.splice(place, 0, make(id, ""));
    return cells.find((cell) => cell.id === id);
  }

  for (const [id, { draft, values = [], earlier = [] }] of Object.entries(entries)) {
    const [, kind, name] = /^(exercise|scratch)-(\w+)$/.exec(id) ?? [];
    const check = new RegExp(`^ex\\.${name}\\.check\\(.*`, "m");
    const place = cells.findIndex((cell) => cell.cell_type === "code" && check.test(textOf(cell)));
    const typed = place >= 0 && typeof values[0] === "string" && values[0];
    const text = draft ?? (typed ? asCode(typed) : "");
    const others = [...earlier];
    if (kind === "exercise" && place >= 0 && text) {
      write(cells[place], withCheck(text, textOf(cells[place]), check));
    } else if (kind === "scratch" && place >= 0 && text) {
      const codeCell = () => ({ ...rawCell(id, ""), cell_type: "code", ...NOT_RUN });
      write(cellFor(id, codeCell, place), text);
    } else if (kind === "exercise") others.push(text);
    else if (text) write(cellFor(id), text);
    for (const other of others.filter(Boolean)) write(cellFor(`earlier-${checksum(other)}`), other);
  }
  return notebook;
}

function withCheck(code, source, check) {
  const [line] = check.exec(source);
  if (source.replace(line, "").trim() === code.trim()) return source;
  // The learner may have put their answer inside the call.
  const call = /^answer *=/m.test(code) ? line.replace(/\(.*/, "(answer)") : line;
  return `${code.trimEnd()}\n${code.includes("\n") ? "\n" : ""}${call}`;
}
