// The browser's own inputs, which the keyboard and screen readers already understand.
// Each builder fills `parent`, calls `move` with a new position, and returns how to show one.

function html(tag, parent, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  return Object.assign(element, { className, textContent: text });
}

function input(parent, type, attributes) {
  const element = html("input", parent);
  assign(element, { type, ...attributes });
  return element;
}

const CONTROLS = {
  slider(parent, { label, spoken, texts, shown = texts, caption: width }, move) {
    const caption = html("span", parent, width ? "ml-caption ml-wordy" : "ml-caption");
    if (width) caption.style.flexBasis = `${width}px`;
    html("span", caption, "ml-name", label).title = label;
    if (spoken !== label) parent.dataset.spoken = spoken;
    const value = html("b", caption);
    const range = input(parent, "range", { min: 0, max: texts.length - 1, "aria-label": spoken });
    // The browser moves the thumb to a finger as it lands, though it may only be about to scroll.
    let current, finger;
    const follow = () => {
      finger = null;
      move(range.valueAsNumber);
    };
    const on = (type, listener) => range.addEventListener(type, listener);
    on("input", () => finger || follow());
    on("pointerdown", (event) => (finger = event.pointerType === "touch" && event));
    on("pointermove", (event) => finger && hasMovedSideways(finger, event) && follow());
    on("pointerup", () => finger && follow());
    on("pointercancel", () => {
      finger = null;
      range.value = current;
    });
    return (position) => {
      range.value = current = position;
      assign(range, { "aria-valuetext": texts[position] });
      write(value, shown[position]);
    };
  },

  switch(parent, { label, texts }, move) {
    assign(parent, { role: "radiogroup", "aria-label": label });
    html("span", parent, "ml-name", label);
    const options = html("span", parent, "ml-options");
    const name = `ml-${Math.random()}`; // an explorer may be on the page twice
    const radios = texts.map((text, position) => {
      const radio = input(html("label", options, "", text), "radio", { name });
      radio.onchange = () => move(position);
      return radio;
    });
    return (position) => (radios[position].checked = true);
  },

  stepper(parent, { label, outcome, most }, move) {
    parent.style.setProperty("--ml-own", paint(outcome));
    html("span", parent, "ml-name", label).title = label;
    const less = html("button", parent, "", "−");
    const field = input(parent, "number", { min: 0, max: most, required: "", "aria-label": label });
    const more = html("button", parent, "", "+");
    let count;
    assign(less, { "aria-label": `${label}: one fewer`, tabindex: -1 });
    assign(more, { "aria-label": `${label}: one more`, tabindex: -1 });
    less.onclick = () => move(Math.max(count - 1, 0));
    more.onclick = () => move(Math.min(count + 1, most));
    field.oninput = () => field.validity.valid && move(field.valueAsNumber);
    field.onchange = () => field.reportValidity();
    field.onblur = () => (field.value = count);
    return (position) => {
      if (position !== count && position !== field.valueAsNumber) field.value = position;
      count = position;
    };
  },

  button(parent, { label }, move) {
    let presses;
    html("button", parent, "", label).onclick = () => move(presses + 1);
    return (position) => (presses = position);
  },
};
