// Say, at the spot, that something needs Python. Forms, explorers and the extension all use this.

export const RUN_ALL = "metricslab-run-all";
export const GONE = "This needs Python, which has stopped since the cell was run.";
const WAITING = "Waiting for Python. If no cell is running, choose Run ▸ Run All Cells.";
const PATIENCE = 300; // milliseconds: an ordinary reply comes sooner, and then nothing flickers

export function createNotice() {
  const element = document.createElement("div");
  const text = element.appendChild(document.createElement("span"));
  const button = document.createElement("button");
  Object.assign(element, { className: "metricslab-notice", hidden: true, ariaLive: "polite" });
  Object.assign(button, { type: "button", textContent: "Run all cells" });
  button.onclick = () => element.dispatchEvent(new Event(RUN_ALL, { bubbles: true }));
  function show(words, offersRun = true) {
    if (text.textContent === words) return;
    element.hidden = !words;
    text.textContent = words;
    if (words && offersRun) element.append(button);
    else button.remove();
  }
  return { element, show };
}

// A view's notice. The extension sets `python_gone` on the model; without it, a view only waits.
// A page that is not Jupyter gives its own words, as `python_gone` and `python_late`.
// `needs()` gives { reply, python }: whether a reply is awaited, and whether one soon will be.
// `onOverdue` is told whether what the view shows has been left behind.
export function watchPython(model, parent, needs, onOverdue = () => {}) {
  const { element, show } = createNotice();
  parent.append(element);
  let timer = null;
  let late = false;

  function update() {
    const { reply, python } = needs();
    const gone = model.get("python_gone");
    if (!reply) forget();
    else timer ??= setTimeout(giveUp, PATIENCE);
    const canRun = gone === true; // only the extension can run the cells
    if (gone) show(reply || python ? (canRun ? GONE : gone) : "", canRun);
    else show(late ? (model.get("python_late") ?? WAITING) : "", false);
    onOverdue(Boolean(reply && (gone || late)));
  }

  function giveUp() {
    late = true;
    update();
  }

  function forget() {
    clearTimeout(timer);
    timer = null;
    late = false;
  }

  function stop() {
    forget();
    model.off("change:python_gone", update);
  }

  model.on("change:python_gone", update);
  return { update, heard: forget, stop };
}
