// Lay an explorer out, and show whichever frame its controls select.

const NARROW_BELOW = 790; // pixels across; any less and the wide rows would wrap or collide

function createGoal(root) {
  const bar = html("div", root, "ml-goal");
  html("b", bar, "", "Goal");
  const text = html("span", bar, "ml-goal-text");
  const status = html("span", bar, "ml-goal-status");
  return (goal, frame, isStale) => {
    const met = isStale ? null : pick(goal.met, frame);
    write(text, typeof met === "string" ? `${goal.text} (${met})` : goal.text);
    write(status, isStale ? "…" : met === 1 ? "✓ Met" : "Not yet");
    assign(bar, { "data-met": met === 1 });
    return met === 1 ? " The goal is met." : "";
  };
}

function render({ model, el }) {
  let scene = JSON.parse(model.get("scene"));
  let lit = null;
  const root = html("div", el, scene.classes);
  // It takes the focus on any click, so that the next key is not a command to the cell.
  assign(root, { role: "group", "aria-label": scene.title, tabindex: -1 });
  const unguardKeys = guardKeys(root);

  const explorer = {
    controls: scene.controls,
    frame: () => model.get("frame"),
    axisOf: (name) => scene.controls.findIndex((control) => control.name === name),
    focus: (name) =>
      root.querySelector(`[data-control="${name}"] input`)?.focus({ preventScroll: true }),
    goTo(frame) {
      model.set("frame", isAlone() ? frame.map((to, axis) => scene.drawn_at[axis] ?? to) : frame);
      model.save_changes();
    },
    light(lights) {
      lit = lights;
      for (const mark of root.querySelectorAll("[data-outcome]")) {
        assign(mark, { "data-light": lit && (lit[mark.dataset.outcome] ?? "off") });
      }
    },
  };

  const showGoal = scene.goal && createGoal(root);
  const panels = new Map();
  let inputs = [];
  let isNarrow = window.innerWidth < NARROW_BELOW;
  const resizing = new ResizeObserver((entries) =>
    entries.forEach(({ target, contentRect }) => panels.get(target)?.fit(contentRect.width)),
  );
  const readout = html("div", root, "ml-readout");
  assign(readout, { role: "status" });
  layOut();
  const python = watchPython(model, root, needsOfPython, showWords);

  // A hidden explorer has no width. The wait keeps one observer from setting off the other.
  const reshaping = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (!root.offsetWidth || isNarrow === root.offsetWidth < NARROW_BELOW) return;
      isNarrow = !isNarrow;
      layOut();
      showPanels();
    }),
  );
  reshaping.observe(root);

  // With no way to get Python back, the controls that need it are disabled.
  function isAlone() {
    return typeof model.get("python_gone") === "string";
  }

  function rows() {
    return isNarrow ? scene.narrow : scene.rows;
  }

  function layOut() {
    resizing.disconnect();
    panels.clear();
    inputs = [];
    root.querySelectorAll(".ml-row").forEach((row) => row.remove());
    assign(root, { "data-narrow": isNarrow || null });
    for (const row of rows()) {
      const rowElement = root.insertBefore(html("div", root, "ml-row"), readout);
      for (const items of row) {
        const stack = html("div", rowElement, "ml-stack");
        stack.style.flex = `${items[0].width} 1 ${0.88 * items[0].width}px`;
        for (const item of items) (item.control ? addControl : addPanel)(stack, item);
      }
    }
  }

  function needsOfPython() {
    const frame = explorer.frame();
    return {
      reply: scene.drawn_at.some((position, axis) => position !== null && position !== frame[axis]),
      python: inputs.some(({ axis }) => scene.drawn_at[axis] !== null),
    };
  }

  function showWords(isStale) {
    const frame = explorer.frame();
    const goal = showGoal ? showGoal(scene.goal, frame, isStale) : "";
    write(readout, isStale ? "" : joined(scene.readout, frame) + goal);
    assign(root, { "data-stale": isStale || null });
    for (const { holder } of inputs.filter(({ axis }) => scene.drawn_at[axis] !== null)) {
      assign(holder, { "aria-disabled": isAlone() || null });
      for (const input of holder.querySelectorAll("input, button")) input.disabled = isAlone();
    }
  }

  function addControl(stack, { control: name }) {
    const axis = explorer.axisOf(name);
    const control = scene.controls[axis];
    const holder = html("div", stack, `ml-control ml-${control.kind}`);
    holder.dataset.control = name;
    const move = (position) => explorer.goTo(explorer.frame().with(axis, position));
    inputs.push({ axis, holder, show: CONTROLS[control.kind](holder, control, move) });
  }

  function addPanel(stack) {
    const holder = html("div", stack);
    panels.set(holder, createPanel(holder, explorer));
    resizing.observe(holder);
  }

  function showFrame() {
    const frame = explorer.frame();
    for (const { axis, show } of inputs) show(frame[axis]);
    for (const panel of panels.values()) panel.update();
    python.update();
    if (lit) explorer.light(lit);
  }

  // New frames keep the layout, so the controls stay put and keep the focus.
  function showScene() {
    scene = JSON.parse(model.get("scene"));
    python.heard();
    showPanels();
  }

  function showPanels() {
    const panelsIn = (layout) => layout.flat(2).filter((item) => !item.control);
    const wide = panelsIn(scene.rows);
    const descriptions = panelsIn(rows()).map((item) => wide[item.same_as] ?? item);
    [...panels.values()].forEach((panel, i) => panel.load(descriptions[i]));
    showFrame();
  }

  showScene();
  model.on("change:frame", showFrame);
  model.on("change:scene", showScene);
  return () => {
    resizing.disconnect();
    reshaping.disconnect();
    python.stop();
    unguardKeys();
    model.off("change:frame", showFrame);
    model.off("change:scene", showScene);
  };
}

export default { render };
