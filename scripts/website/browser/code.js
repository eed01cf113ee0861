// The editors and buttons of the cells that can be run, and the boxes for one's own words.

import { load, save, storage } from "./storage.js";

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

export function offerCode(cell, loadingEditor) {
  const holder = cell.part(".editor");
  if (!holder) return;
  const draft = () => cell.kept.draft ?? cell.spec.code;
  let editor;
  function show() {
    editor?.show(draft());
    cell.part(".reset").hidden = draft() === cell.spec.code && cell.kept.ran === undefined;
  }
  function onChange(code) {
    cell.keep({ draft: code });
    cell.part(".reset").hidden = false;
  }
  function run(code = draft()) {
    cell.part(".result")?.setAttribute("open", "");
    cell.run(code);
    show();
  }
  async function open() {
    const create = (await loadingEditor)?.createEditor ?? plainEditor;
    const label = holder.dataset.label;
    editor ??= create(holder, { code: draft(), label, onChange, onRun: () => run() });
  }
  const fold = holder.closest("details");
  if (fold && draft() !== cell.spec.code) fold.open = true;
  fold?.addEventListener("toggle", open);
  if (fold?.open ?? true) open();
  cell.part(".run").onclick = () => run();
  cell.part(".reset").onclick = () => {
    cell.reset();
    show();
    cell.part(".run").focus();
  };
  cell.part(".hand-in")?.addEventListener("click", () => run(`answer = ${cell.spec.explorer}`));
  storage.addEventListener("elsewhere", ({ detail }) => detail === cell.key && show());
  show();
}

// Where the answer is a box, the explorer's name in it stands for the explorer's setting.
export function offerHandIn(cell) {
  if (cell.part(".editor")) return;
  cell.part(".hand-in")?.addEventListener("click", () => {
    cell.view.set("values", [cell.spec.explorer]);
    cell.view.save_changes();
    cell.part("form").requestSubmit();
  });
}

export function openOnPrediction(result) {
  const prediction = document.getElementById(result.dataset.prediction);
  const open = () => {
    result.open ||= Boolean(prediction.querySelector(":checked"));
  };
  prediction.addEventListener("input", open);
  open();
}

export function keepWriting(box, key) {
  const show = () => Object.assign(box, { value: load(key) ?? "" });
  box.oninput = () => save(key, box.value);
  storage.addEventListener("elsewhere", ({ detail }) => detail === key && show());
  show();
}
