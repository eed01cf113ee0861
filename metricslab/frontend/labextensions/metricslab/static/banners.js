// What a learner must know before they start on a lesson, in a strip above it.

// Only the kernel can see the environment: Binder's variables, and one that `start` sets.
const SURROUNDINGS = `" ".join(
  ["binder" for name in __import__("os").environ if name.startswith("BINDER_")]
  + [__import__("os").environ.get("METRICSLAB_OUTDATED", "")]
)`;

const BINDER =
  "Binder keeps nothing, and stops after 10 idle minutes. Download your work before you go, and restore it next time.";
const OUTDATED =
  "This lesson has a new version. To get it beside your own, rename this file and run “python -m metricslab start” again.";

async function surroundings({ sessionContext }) {
  await sessionContext.ready;
  const request = { code: "", silent: true, user_expressions: { words: SURROUNDINGS } };
  const reply = await sessionContext.session?.kernel?.requestExecute(request).done;
  return reply?.content.user_expressions?.words.data?.["text/plain"].slice(1, -1).split(" ") ?? [];
}

export async function showBanners(panel, offerWork, library) {
  const [words, { Widget }, { ToolbarButton }] = await Promise.all([
    surroundings(panel),
    library("@lumino/widgets"),
    library("@jupyterlab/ui-components"),
  ]);

  function banner(text, actions = []) {
    const widget = new Widget();
    widget.addClass("metricslab-banner");
    const strip = widget.node.appendChild(
      Object.assign(document.createElement("div"), { className: "metricslab-notice" }),
    );
    strip.append(
      Object.assign(document.createElement("span"), { textContent: text }),
      ...actions.map(({ label, execute }) =>
        Object.assign(document.createElement("button"), { textContent: label, onclick: execute }),
      ),
    );
    panel.contentHeader.addWidget(widget);
    // Jupyter's layout gives a strip only its minimum height, and the words may wrap.
    new ResizeObserver(() => {
      widget.node.style.minHeight = `${strip.offsetHeight}px`;
      panel.contentHeader?.fit();
    }).observe(strip);
  }

  if (panel.isDisposed) return;
  if (words.includes(panel.context.path)) banner(OUTDATED);
  const isBinder = words.includes("binder");
  const actions = offerWork(isBinder);
  if (isBinder) return banner(BINDER, actions);
  for (const { label, execute } of actions) {
    const button = new ToolbarButton({ label, tooltip: label, onClick: execute });
    if (!panel.toolbar.insertBefore("spacer", label, button)) panel.toolbar.addItem(label, button);
  }
}
