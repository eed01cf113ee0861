// Draws an exercise's inputs and sends what the learner chose. Python does all the judging.
// With no inputs, it is only the buttons for help. A page of a paper names its own `buttons`.

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function field({ kind, label, options }, name) {
  if (kind === "text") {
    const input = element("input", { type: "text", name, autocomplete: "off", maxLength: 100 });
    return element("label", { className: "typed" }, label, input);
  }
  const choices = options.map((value) =>
    element("label", {}, element("input", { type: kind, name, value }), value),
  );
  const isShort = options.join("").length < 60;
  const legend = element("legend", {}, label);
  return element("fieldset", { className: isShort ? "short" : "" }, legend, ...choices);
}

// Setting the same HTML again would have a screen reader repeat it.
function fill(node, html) {
  if (node.filledWith !== html) node.innerHTML = node.filledWith = html;
}

function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  // Jupyter cancels submit-on-Enter.
  form.onkeydown = (event) => {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && event.key === "Enter" && event.target.tagName === "INPUT") form.onsubmit(event);
  };
}

function render({ model, el }) {
  const isPaper = "buttons" in model.get("page");
  const hasInputs = model.get("page").inputs.length > 0;
  const [form, verdict, help] = [element("form"), element("div"), element("div")];
  const hint = button("Hint", "hint");
  const [steps, stepForm] = [element("div"), element("form", { className: "step" })];
  const causes = element("div", { className: "buttons causes" });
  const className = `metricslab-${hasInputs || isPaper ? "form" : "help"} tex2jax_ignore mathjax_ignore`;
  const onTheCause = element("div");
  const replies = [verdict, causes, onTheCause, steps, stepForm, help];
  const feedback = element("div", { role: "status" }, ...replies);
  // It takes the focus on any click, so that the next key is not a command to the cell.
  const root = element("div", { className, tabIndex: -1 }, form);
  const unguardKeys = guardKeys(root);
  let awaitsReply = false;
  let pageId = model.get("page").id;
  const python = watchPython(model, root, () => ({
    reply: awaitsReply,
    python: isPaper ? model.get("page").buttons.length > 0 : hasInputs && !verdict.filledWith,
  }));
  root.append(feedback);
  if (!hasInputs) root.prepend(causes); // the verdict that they answer is just above
  el.append(root);

  function entered() {
    const data = new FormData(form);
    return model
      .get("page")
      .inputs.map(({ kind }, index) =>
        kind === "checkbox" ? data.getAll(index) : (data.get(index) ?? ""),
      );
  }

  function send(action, values = entered()) {
    awaitsReply = true;
    python.update();
    if (action === "check") model.save_changes(); // a reloaded page gets the answer from Python
    if (!model.get("python_gone")) model.send({ id: model.get("page").id, action, values });
  }

  function button(text, action) {
    return element("button", { type: "button", onclick: () => send(action) }, text);
  }

  function drawPage() {
    const { id, question = "", inputs, is_prediction } = model.get("page");
    if (id !== pageId) model.set("values", model.get("judged"));
    pageId = id;
    const hadFocus = form.contains(document.activeElement);
    const buttons = isPaper ? paperButtons() : exerciseButtons();
    const words = element("div", { innerHTML: question, id: `metricslab-${Math.random()}` });
    form.replaceChildren(words, ...inputs.map(field));
    if (!is_prediction) form.append(element("div", { className: "buttons" }, ...buttons));
    if (hadFocus) {
      // The focus goes past the new question, so a screen reader is given it too.
      const first = form.querySelector("input") ?? Object.assign(words, { tabIndex: -1 });
      if (first !== words) first.setAttribute("aria-describedby", words.id);
      first.focus();
    }
    draw();
  }

  function paperButtons() {
    const { buttons, inputs } = model.get("page");
    // A radio button cannot be unpicked, and a checkpoint's question may be left empty.
    const onclick = () => model.set("values", [""]);
    const clear = element("button", { type: "button", onclick }, "Clear my answer");
    return [
      ...buttons.map(([text, action], place) =>
        place ? button(text, action) : element("button", { type: "submit" }, text),
      ),
      ...(inputs[0]?.kind === "radio" ? [clear] : []),
    ];
  }

  function exerciseButtons() {
    const { has_hints, has_steps, has_next } = model.get("page");
    return [
      ...(hasInputs ? [element("button", { type: "submit" }, "Check")] : []),
      ...(has_hints ? [hint] : []),
      ...(has_steps ? [button("Step by step", "steps")] : []),
      button("Solution", "solution"),
      ...(has_next ? [button("Next question", "next")] : []),
    ];
  }

  function draw() {
    for (const input of form.querySelectorAll("input")) {
      const value = model.get("values")[input.name] ?? "";
      if (input.type !== "text") input.checked = [value].flat().includes(input.value);
      else if (input.value !== value) input.value = value;
    }
    const isJudged = JSON.stringify(entered()) === JSON.stringify(model.get("judged"));
    fill(verdict, isJudged ? model.get("verdict") : "");
    drawCauses((isJudged && model.get("cause_buttons")) || []);
    fill(onTheCause, model.get("on_the_cause") ?? "");
    fill(steps, model.get("steps"));
    drawStep(model.get("step_asked"));
    fill(help, model.get("help"));
    hint.textContent = model.get("has_next_hint") ? "Next hint" : "Hint";
    python.update();
  }

  function drawCauses(labels) {
    if (causes.labels === labels.join()) return;
    if (causes.contains(document.activeElement)) root.focus();
    causes.labels = labels.join();
    const pick = (text, place) =>
      element("button", { type: "button", onclick: () => send(`cause ${place}`) }, text);
    causes.replaceChildren(...labels.map(pick));
  }

  // The box is made afresh for each step, and keeps the keyboard from one to the next.
  function drawStep(number) {
    if (stepForm.number === number) return;
    const hadFocus = root.contains(document.activeElement);
    stepForm.number = number;
    stepForm.replaceChildren();
    if (number) {
      const box = field({ kind: "text", label: `Step ${number}` }, "step");
      stepForm.append(box, element("button", { type: "submit" }, "Check step"));
    }
    if (hadFocus) (stepForm.elements.step ?? form.querySelector("input") ?? root).focus();
  }

  function onReply() {
    const isWatched = awaitsReply && root.contains(document.activeElement);
    const before = replies.map((node) => node.filledWith);
    awaitsReply = false;
    draw();
    // On a small screen, a reply can fall below the edge.
    const news = replies.find((node, n) => node.filledWith && node.filledWith !== before[n]);
    if (isWatched && news?.getBoundingClientRect().bottom > innerHeight)
      news.scrollIntoView({ block: "nearest" });
  }

  form.oninput = () => {
    model.set("values", entered());
    // Jupyter holds fast typing back, so it could arrive after Next, as the next question's answer.
    if (!isPaper && !model.get("page").has_next) model.save_changes();
    if (model.get("page").is_prediction) send("check");
  };
  onSubmit(form, () => send(isPaper ? model.get("page").buttons[0][1] : "check"));
  onSubmit(stepForm, () => send("step", [stepForm.elements.step.value]));
  const listeners = { page: drawPage, values: draw, replies: onReply };
  for (const name in listeners) model.on(`change:${name}`, listeners[name]);
  drawPage();
  return () => {
    python.stop();
    unguardKeys();
    for (const name in listeners) model.off(`change:${name}`, listeners[name]);
  };
}

export default { render };
