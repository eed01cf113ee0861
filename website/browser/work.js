// All of a learner's work as one file, on its way out of this browser and into it.

import { entry, everyEntry, join, keyOf } from "./entries.js";
import { download, readWork, workFile } from "./package/workfile.js";
import { joinProgress, PROGRESS, progressFile } from "./progress.js";
import { announce, save } from "./storage.js";

const MOST_PROGRESS = 2_000_000; // characters; a browser keeps about 5 MB for a site
const NOT_MARKED =
  "Some answers are still waiting for Python. They are in the file, but to hand them in, download it again once they are marked.";

export function allWork(lesson) {
  const cells = {};
  for (const { key, page, id } of everyEntry()) {
    const { draft, at, earlier, values, shown } = entry(key);
    // A drill's values mean nothing without the question that it has moved on to.
    const form = shown?.view?.page;
    const isFixed = !form || form.is_prediction || id.startsWith("exercise-");
    const own = { draft, at, earlier, values: isFixed ? values : undefined };
    if (draft || earlier?.length || own.values?.flat().some(Boolean)) {
      cells[page] = { ...cells[page], [id]: own };
    }
  }
  return workFile({ lesson: `${lesson.name}.ipynb`, progress: progressFile(), cells });
}

export function downloadWork(lesson) {
  download(allWork(lesson));
  save("downloaded", Date.now());
  const isWaiting = everyEntry().some(({ key }) => [entry(key).waiting ?? []].flat().length);
  return isWaiting ? NOT_MARKED : "";
}

function joinCells(pages) {
  for (const [page, entries] of Object.entries(pages)) {
    for (const [id, theirs] of Object.entries(entries)) {
      join(keyOf(page, id), theirs);
      announce(keyOf(page, id));
    }
  }
}

function workInNotebooks(notebooks, lesson) {
  const bare = ({ id, cell_type, source, metadata }, place) => ({
    id: /^[\w-]{1,64}$/.test(id ?? "") ? id : `cell-${place}`,
    cell_type,
    original: metadata?.metricslab?.original,
    source: [source].flat().join(""),
  });
  const cells = Object.entries(notebooks).map(([name, { cells }]) => [name, cells.map(bare)]);
  return new Promise((resolve, reject) =>
    lesson.ask({
      request: () => ({ action: "read_notebooks", notebooks: Object.fromEntries(cells) }),
      done: ({ work }) => resolve(work),
      stopped: (why) => reject(Error(why)),
    }),
  );
}

// Code that comes in a file is never run until the learner checks it.
export async function restoreWork(file, lesson, say) {
  try {
    const { progress, cells, notebooks } = await readWork(file);
    if (progress.length > MOST_PROGRESS)
      throw Error("Its progress is over 2 MB, which is more than a browser can keep.");
    const { added, damaged } = joinProgress(progress);
    joinCells(cells);
    announce(PROGRESS);
    const hasNotebooks = Object.keys(notebooks).length > 0;
    if (hasNotebooks) {
      say("Waiting for Python, which reads the notebooks.");
      joinCells(await workInNotebooks(notebooks, lesson));
    }
    const remarks = [
      added ? `Records added: ${added}.` : "Its records were all here already.",
      damaged && `Damaged lines, left out: ${damaged}.`,
      (hasNotebooks || Object.keys(cells).length) && "Your code and writing are in their lessons.",
    ];
    say(remarks.filter(Boolean).join(" "));
  } catch (error) {
    say(error.message);
  }
}
