// Put one of the package's own forms or explorers on the page, in place of Jupyter's widget.

import explorer from "./package/explorer.js";
import form from "./package/form.js";

export const isExplorer = (state) => Boolean(state && "scene" in state);
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// The part of anywidget's model that the views use.
export class View {
  #state;
  #listeners = {};

  constructor(el, state, { onChange, onMessage }) {
    this.#state = { ...state };
    this.save_changes = onChange;
    this.send = onMessage;
    el.replaceChildren();
    this.remove = (isExplorer(state) ? explorer : form).render({ model: this, el });
  }

  get state() {
    return this.#state;
  }

  get(name) {
    return this.#state[name];
  }

  set(name, value) {
    this.update({ [name]: value });
  }

  update(changes) {
    const differs = (name) =>
      changes[name] !== this.get(name) && !same(changes[name], this.get(name));
    const changed = Object.keys(changes).filter(differs);
    Object.assign(this.#state, changes);
    for (const name of changed) this.#listeners[`change:${name}`]?.();
  }

  on(event, listener) {
    this.#listeners[event] = listener;
  }

  off(event) {
    delete this.#listeners[event];
  }

  // What its notice says about Python.
  tell(python_late, python_gone) {
    Object.assign(this.#state, { python_late, python_gone });
    this.#listeners["change:python_gone"]?.();
  }
}
