// The editors and buttons of the cells that can be run, and the boxes for one's own words.

import { entry, type } from "./entries.js";
import { bringBack } from "./leftovers.js";
import { onElsewhere } from "./storage.js";

// With no editor, as when its script does not load, a plain box will do.
function plainEditor(parent, { code, label, onChange }) {
  const box = Object.assign(document.createElement("textarea"), { value: code, ariaLabel: label });
  Object.assign(box, {
    spellcheck: false,
    autocapitalize: "off",
    rows: code.split("\n").length + 1,
  });
  box.oninput = () => onChange(box.value);
  parent.replaceChildren(box);
  return { show: (value) => Object.assign(box, { value }) };
}

const handedIn = (cell) => `answer = ${cell.spec.explorer}`;

export function offerCode(cell, loadingEditor) {
  const holder = cell.part(".editor");
  if (!holder) return;
  const [reset, undo] = [".reset", ".undo"].map((name) => cell.part(name));
  const fold = holder.closest("details");
  let editor;
  function showButtons() {
    const isOriginal = cell.draft === cell.spec.code;
    reset.hidden = isOriginal;
    undo.hidden = !isOriginal || !cell.kept.earlier?.length;
  }
  function show() {
    if (fold && ![cell.spec.code, handedIn(cell)].includes(cell.draft)) fold.open = true;
    editor?.show(cell.draft);
    showButtons();
  }
  function onChange(code) {
    cell.type(code);
    showButtons();
  }
  function run(code = cell.draft) {
    cell.run(code);
    show();
  }
  async function open() {
    const create = (await loadingEditor)?.createEditor ?? plainEditor;
    const label = holder.dataset.label;
    editor ??= create(holder, { code: cell.draft, label, onChange, onRun: () => run() });
  }
  fold?.addEventListener("toggle", open);
  if (fold?.open ?? true) open();
  cell.part(".run").onclick = () => run();
  reset.onclick = () => {
    cell.reset();
    undo.focus();
  };
  undo.onclick = () => {
    bringBack(cell.key, cell.kept.earlier.at(-1));
    run();
    cell.part(".run").focus();
  };
  cell.root.addEventListener("click", ({ target }) => target.matches(".hand-in") && show());
  onElsewhere(cell.key, show);
  show();
}

// Where the answer is a box, the explorer's name in it stands for the explorer's setting.
export function offerHandIn(cell) {
  cell.part(".hand-in")?.addEventListener("click", () => {
    if (cell.spec.is_editable) return cell.run(handedIn(cell));
    cell.view.set("values", [cell.spec.explorer]);
    cell.view.save_changes();
    cell.part("form").requestSubmit();
  });
}

export function keepWriting(box, key, lesson) {
  const show = () => Object.assign(box, { value: entry(key).draft ?? "" });
  box.oninput = () => {
    type(key, box.value);
    lesson.noteWork(box);
  };
  onElsewhere(key, show);
  show();
}
