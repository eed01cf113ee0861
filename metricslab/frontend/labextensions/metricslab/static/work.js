// Takes a folder's notebooks and progress away as one file, and brings them back.

import { folderOf, textOf } from "./notebook.js";
import { withWork } from "./placing.js";
import { download, mergeProgress, readWork, workFile } from "./workfile.js";

const PROGRESS_FILE = "metricslab-progress.jsonl";
const EMPTY_NOTEBOOK = { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 };

const nameOf = (path) => path.slice(folderOf(path).length);
const sources = ({ cells }) => JSON.stringify(cells.map(textOf));

// A lesson has a place once it has been opened here. A notebook of the learner's own has no edition.
const isUntouched = ({ cells, metadata: { metricslab } }) =>
  metricslab?.edition && !metricslab.place && !cells.some((cell) => cell.execution_count);

// The file's notebooks, and those of the folder with the website's work put into them.
function notebooksOf(work, present) {
  const notebooks = { ...work.notebooks };
  for (const [page, entries] of Object.entries(work.cells)) {
    const name = present.has(`${page}.ipynb`) ? `${page}.ipynb` : `${page} (website).ipynb`;
    const old = notebooks[name] ?? present.get(name) ?? EMPTY_NOTEBOOK;
    const filled = withWork(old, entries);
    if (sources(filled) !== sources(old)) notebooks[name] = filled;
  }
  return notebooks;
}

export function createWork(app, library) {
  const { contents } = app.serviceManager;
  // The last that was seen of each file, so that work can be downloaded after Binder has stopped.
  const seen = new Map();
  const open = new Map(); // each open lesson's context, and its saving
  let isOnBinder = false;
  let hasNewWork = false;

  async function fetchFiles(folder, wanted) {
    const { content } = await contents.get(folder);
    const files = content.filter(({ name }) => wanted(name));
    const fetched = await Promise.all(files.map(({ path }) => contents.get(path)));
    for (const file of fetched) seen.set(file.path, file.content);
    return new Map(fetched.map((file) => [file.name, file.content]));
  }

  const isWork = (name) => name.endsWith(".ipynb") || name === PROGRESS_FILE;

  async function saveOpenLessons() {
    const changed = [...open.keys()].filter(({ model }) => model.dirty);
    await Promise.all(changed.map((context) => context.save()));
  }

  // A file that is read while Jupyter writes it is empty, so no lesson is saved during the task.
  function betweenSaves(task, [saving, ...others] = open.values()) {
    return saving ? saving.inTurn(() => betweenSaves(task, others)) : task();
  }

  async function downloadFolder(path) {
    const folder = folderOf(path);
    try {
      await betweenSaves(() => fetchFiles(folder, isWork));
    } catch (error) {
      // Only on Binder has the page kept up with the folder. Elsewhere the file would lack most of it.
      if (!isOnBinder) {
        const { showErrorMessage } = await library("@jupyterlab/apputils");
        return showErrorMessage("Your work was not downloaded", error);
      }
    }
    for (const [{ path: file }, saving] of open) seen.set(file, saving.snapshot());
    const notebooks = [...seen]
      .filter(
        ([file, content]) =>
          folderOf(file) === folder && file.endsWith(".ipynb") && !isUntouched(content),
      )
      .map(([file, content]) => [nameOf(file), content]);
    const progress = seen.get(folder + PROGRESS_FILE) ?? "";
    download(
      workFile({ lesson: nameOf(path), progress, notebooks: Object.fromEntries(notebooks) }),
    );
    hasNewWork = false;
  }

  const put = (path, content) =>
    contents.save(
      path,
      typeof content === "string"
        ? { type: "file", format: "text", content }
        : { type: "notebook", format: "json", content },
    );

  async function restore(file, folder) {
    const work = await readWork(file);
    await saveOpenLessons();
    const { outcome, hasLesson } = await betweenSaves(() => putBack(work, folder));
    if (hasLesson) await app.commands.execute("docmanager:open", { path: folder + work.lesson });
    return outcome;
  }

  async function putBack(work, folder) {
    const present = await fetchFiles(folder, isWork);
    const progress = mergeProgress(present.get(PROGRESS_FILE) ?? "", work.progress);
    if (progress.added) await put(folder + PROGRESS_FILE, progress.text);
    const aside = `replaced ${new Date().toISOString().slice(0, 19).replace(/\D/g, "-")}`;
    let setAside = 0;
    for (const [name, notebook] of Object.entries(notebooksOf(work, present))) {
      const old = present.get(name);
      if (old && !isUntouched(old) && sources(old) !== sources(notebook)) {
        if (!setAside++) await contents.save(folder + aside, { type: "directory" });
        await put(`${folder}${aside}/${name}`, old);
      }
      // Trust lets saved views run their scripts, so it is kept only on Binder's throwaway machine.
      if (!isOnBinder) for (const cell of notebook.cells) delete cell.metadata?.trusted;
      await put(folder + name, notebook);
      seen.set(folder + name, notebook);
    }
    return {
      outcome: `Your work is back.${setAside ? ` What it replaced is in “${aside}”.` : ""}`,
      hasLesson: work.lesson in work.notebooks || present.has(work.lesson),
    };
  }

  function chooseAndRestore(folder) {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.onchange = async () => {
      const { Notification, showErrorMessage } = await library("@jupyterlab/apputils");
      restore(picker.files[0], folder).then(
        (outcome) => Notification.success(outcome, { autoClose: 10_000 }),
        (error) => showErrorMessage("Your work was not restored", error),
      );
    };
    picker.click();
  }

  const actions = (path) => [
    { label: "Download my work", execute: () => downloadFolder(path()) },
    { label: "Restore my work", execute: () => chooseAndRestore(folderOf(path())) },
  ];

  // For a folder with no lesson open.
  app.commands.addCommand("metricslab:restore-work", {
    label: "Restore my metricslab work…",
    execute: () => chooseAndRestore(folderOf(app.shell.currentWidget?.context?.path ?? "")),
  });
  app.contextMenu.addItem({
    command: "metricslab:restore-work",
    selector: ".jp-DirListing-content",
  });

  addEventListener("beforeunload", (event) => hasNewWork && event.preventDefault());

  // The actions to offer above this lesson.
  function offer(panel, saving, isBinder) {
    const { context } = panel;
    open.set(context, saving);
    panel.disposed.connect(() => open.delete(context));
    if (isBinder) keepUpWith(panel);
    return actions(() => context.path);
  }

  function keepUpWith(panel) {
    const { context } = panel;
    const refresh = (wanted) =>
      betweenSaves(() => fetchFiles(folderOf(context.path), wanted)).catch(() => {});
    if (!isOnBinder) refresh(isWork);
    isOnBinder = true;
    context.saveState.connect((_, state) => {
      if (state !== "completed") return;
      seen.set(context.path, context.model.toJSON());
      refresh((name) => name === PROGRESS_FILE);
    }, panel);
    for (const event of ["input", "paste"]) {
      panel.content.node.addEventListener(
        event,
        () => {
          hasNewWork = true;
        },
        true,
      );
    }
  }

  return { offer };
}
