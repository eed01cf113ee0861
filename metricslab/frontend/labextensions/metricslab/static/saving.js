// A lesson is saved a moment after each change, where Jupyter would wait two minutes.

import { debounced, isLesson } from "./notebook.js";

const PAUSE = 1000; // milliseconds

export function manageSaving(app, panel) {
  const { context } = panel;
  const preparations = [];
  let queue = Promise.resolve();
  let reverting;
  let isPreparing = false;
  let isSaving = false;
  let hasFailed = false;

  function prepare() {
    isPreparing = true;
    try {
      for (const preparation of preparations) preparation();
    } finally {
      isPreparing = false;
    }
  }

  // Two saves at once would each take the other for a change on disk, so they take turns.
  const inTurn = (task) => (queue = queue.then(task, task));
  const save = context.save.bind(context);
  async function saveAlone() {
    await reverting;
    if (context.isDisposed) return;
    isSaving = hasFailed = true;
    try {
      prepare();
      await save();
      hasFailed = false;
    } finally {
      isSaving = false;
    }
  }
  context.save = () => inTurn(saveAlone);

  const savesItself = () =>
    isLesson(panel) &&
    !context.model.collaborative && // jupyter-collaboration saves each change itself
    context.contentsModel.writable &&
    app.commands.isToggled("docmanager:toggle-autosave") &&
    // Jupyter reports a failure in a dialog, so one is enough until a save has worked again.
    (isSaving || !hasFailed);

  const saveSoon = debounced(() => {
    if (!panel.isDisposed && savesItself()) context.save().catch(() => {});
  }, PAUSE);
  context.model.contentChanged.connect(() => isPreparing || saveSoon(), panel);

  // An upload has replaced this notebook. Show it, or the next save would offer to destroy it.
  app.serviceManager.contents.fileChanged.connect((_, { type, newValue }) => {
    if (type !== "save" || newValue.path !== context.path || isSaving) return;
    if (savesItself() || !context.model.dirty) reverting = context.revert().catch(() => {});
  }, panel);

  function snapshot() {
    prepare();
    return context.model.toJSON();
  }

  return {
    inTurn,
    saveSoon,
    snapshot,
    isSaving: () => isSaving,
    beforeEach: (preparation) => preparations.push(preparation),
  };
}
