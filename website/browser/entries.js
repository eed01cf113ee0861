// What the browser keeps of each cell and each box for writing.
//
// The learner's own are `draft` (code or words), `at` (when it was typed), `earlier` (the drafts
// that something else replaced) and `values` (a form's). The rest is described in cell.js.

import { keysIn, load, remove, save } from "./storage.js";

export const keyOf = (page, id) => `cell/${page}/${id}`;
export const entry = (key) => load(key) ?? {};
export const keep = (key, changes) => save(key, { ...entry(key), ...changes });
export const type = (key, draft) => keep(key, { draft, at: Date.now() });

export const everyEntry = () =>
  keysIn("cell/").map((key) => ({ key, page: key.split("/")[1], id: key.split("/")[2] }));

export function setAside(key, ...texts) {
  const { draft, earlier = [] } = entry(key);
  const others = [...earlier, ...texts].filter((text) => text?.trim() && text !== draft);
  keep(key, { earlier: [...new Set(others)] });
}

// Put another draft in its place, or none, without losing the one that is there.
export function replace(key, draft, at = Date.now()) {
  const old = entry(key).draft;
  keep(key, { draft, at });
  setAside(key, old);
}

// Of two drafts the later stands. One from Jupyter has no time, and is taken for the later.
export function join(key, { draft, at, earlier = [], values }) {
  const ours = entry(key);
  if (draft && !(ours.at > at)) replace(key, draft, Number(at) || undefined);
  setAside(key, draft, ...earlier);
  if (values && !ours.values?.flat().some(Boolean)) keep(key, { values });
}

// The first website had keys of another form for writing, and for cells that now have a name.
export function migrate(page, cells) {
  for (const old of keysIn("writing/")) {
    const [, name, number] = old.split("/");
    join(keyOf(name, `writing-${number}`), { draft: load(old) });
    remove(old);
  }
  for (const { cell, unnamed } of cells) {
    const old = keyOf(page, unnamed);
    if (!load(old)) continue;
    join(keyOf(page, cell.id), entry(old));
    remove(old);
  }
}
