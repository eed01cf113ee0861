// Takes a folder's notebooks and progress away as one file, and brings them back.

const FORMAT = { format: "metricslab-work", version: 1 };
const WORK_FILE = "metricslab-work.json";
const PROGRESS_FILE = "metricslab-progress.jsonl";
const MAX_BYTES = 100_000_000;

const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
const nameOf = (path) => path.slice(folderOf(path).length);
const sources = ({ cells }) => JSON.stringify(cells.map(({ source }) => [source].flat().join("")));

// A lesson has a place once it has been opened. A notebook of the learner's own has no edition.
const isUntouched = ({ metadata: { metricslab } }) => metricslab?.edition && !metricslab.place;

async function readWork(file) {
  if (file.size > MAX_BYTES) throw Error(`That file is over ${MAX_BYTES / 1e6} MB.`);
  const work = await new Response(file).json().catch(() => null);
  if (work?.format === FORMAT.format && work.version > FORMAT.version) {
    throw Error("That file is from a newer metricslab.");
  }
  const isNotebook = ([name, notebook]) =>
    /^[^/\\]+\.ipynb$/.test(name) && Array.isArray(notebook?.cells);
  if (
    work?.format !== FORMAT.format ||
    typeof work.progress !== "string" ||
    !Object.entries(work.notebooks ?? { "": null }).every(isNotebook)
  ) {
    throw Error(`${file.name} is not a whole file from “Download my work”. Look for ${WORK_FILE}.`);
  }
  return work;
}

export function createWork(app, library) {
  const { contents } = app.serviceManager;
  // The last that was seen of each file, so that work can be downloaded after Binder has stopped.
  const seen = new Map();
  const guarded = new Map(); // each open lesson's context, and its saving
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
    const changed = [...guarded.keys()].filter(({ model }) => model.dirty);
    await Promise.all(changed.map((context) => context.save()));
  }

  async function download(path) {
    const folder = folderOf(path);
    await fetchFiles(folder, isWork).catch(() => {});
    for (const [{ path: file }, saving] of guarded) seen.set(file, saving.snapshot());
    const notebooks = [...seen]
      .filter(
        ([file, content]) =>
          folderOf(file) === folder && file.endsWith(".ipynb") && !isUntouched(content),
      )
      .map(([file, content]) => [nameOf(file), content]);
    const progress = seen.get(folder + PROGRESS_FILE) ?? "";
    const work = {
      ...FORMAT,
      lesson: nameOf(path),
      progress,
      notebooks: Object.fromEntries(notebooks),
    };
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(work)], { type: "application/json" }),
    );
    Object.assign(document.createElement("a"), { href, download: WORK_FILE }).click();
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
    const present = await fetchFiles(folder, isWork);
    const lines = `${work.progress}\n${present.get(PROGRESS_FILE) ?? ""}`.split("\n");
    await put(folder + PROGRESS_FILE, [...new Set(lines.filter(Boolean)), ""].join("\n"));
    const aside = `replaced ${new Date().toISOString().slice(0, 19).replace(/\D/g, "-")}`;
    let setAside = 0;
    for (const [name, notebook] of Object.entries(work.notebooks)) {
      const old = present.get(name);
      if (old && !isUntouched(old) && sources(old) !== sources(notebook)) {
        if (!setAside++) await contents.save(folder + aside, { type: "directory" });
        await put(`${folder}${aside}/${name}`, old);
      }
      // Trust lets saved views run their scripts, so it is kept only on Binder's throwaway machine.
      if (!guarded.size) for (const cell of notebook.cells) delete cell.metadata?.trusted;
      await put(folder + name, notebook);
      seen.set(folder + name, notebook);
    }
    if (work.lesson in work.notebooks)
      await app.commands.execute("docmanager:open", { path: folder + work.lesson });
    return `Your work is back.${setAside ? ` What it replaced is in “${aside}”.` : ""}`;
  }

  function chooseAndRestore(folder) {
    const picker = Object.assign(document.createElement("input"), {
      type: "file",
      accept: ".json",
    });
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
    { label: "Download my work", execute: () => download(path()) },
    { label: "Restore my work", execute: () => chooseAndRestore(folderOf(path())) },
  ];

  // For a learner who moves from Binder to a computer of their own.
  app.commands.addCommand("metricslab:restore-work", {
    label: "Restore my metricslab work…",
    execute: () => chooseAndRestore(folderOf(app.shell.currentWidget?.context?.path ?? "")),
  });
  app.contextMenu.addItem({
    command: "metricslab:restore-work",
    selector: ".jp-DirListing-content",
  });

  addEventListener("beforeunload", (event) => hasNewWork && event.preventDefault());

  // On Binder: keep up with this lesson's folder, and return the actions to offer.
  function guard(panel, saving) {
    const { context } = panel;
    const refresh = (wanted) => fetchFiles(folderOf(context.path), wanted).catch(() => {});
    if (!guarded.size) refresh(isWork);
    guarded.set(context, saving);
    panel.disposed.connect(() => guarded.delete(context));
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
    return actions(() => context.path);
  }

  return { guard };
}
