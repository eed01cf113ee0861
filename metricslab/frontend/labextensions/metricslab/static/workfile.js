// The file that holds all of a learner's work. Jupyter and the website both read and write it.

const FORMAT = { format: "metricslab-work", version: 2 };
const FILE_NAME = "metricslab-work.json";
const MOST_BYTES = 100_000_000;
const RECORD_START = '{"version":';

const isObject = (value) => value?.constructor === Object;
const isText = (value) => typeof value === "string";
const isListOf = (list, test) => Array.isArray(list) && list.every(test);
const hasOnly = (object, test) => isObject(object) && Object.entries(object).every(test);

const isNotebook = ([name, notebook]) =>
  /^[^/\\]+\.ipynb$/.test(name) && isListOf(notebook?.cells, isObject);
const isEntry = ([id, entry]) =>
  /^[\w-]{1,64}$/.test(id) &&
  isObject(entry) &&
  isText(entry.draft ?? "") &&
  isListOf(entry.earlier ?? [], isText) &&
  isListOf(entry.values ?? [], (value) => isListOf([value].flat(), isText));
const isPage = ([name, entries]) => /^[^/\\]+$/.test(name) && hasOnly(entries, isEntry);

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// Joining two files can leave two records on one line.
const linesIn = (text) =>
  text
    .replaceAll(RECORD_START, `\n${RECORD_START}`)
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);

const isRecord = (line) => isText(parsed(line)?.exercise);

// Each file keeps its own order, and between them the earlier record goes first. So of two
// predictions, the later stands. A line that both have is kept once.
export function mergeProgress(ours, theirs) {
  const own = linesIn(ours);
  const known = new Set(own);
  const unknown = [...new Set(linesIn(theirs))].filter((line) => !known.has(line));
  const added = unknown.filter(isRecord);
  const timeOf = (line) => parsed(line)?.time;
  const lines = [];
  let next = 0;
  for (const line of own) {
    while (next < added.length && timeOf(added[next]) < timeOf(line)) lines.push(added[next++]);
    lines.push(line);
  }
  const text = [...lines, ...added.slice(next), ""].join("\n");
  return { text, added: added.length, damaged: unknown.length - added.length };
}

// A progress file is read as work that has no code or writing.
export async function readWork(file) {
  if (file.size > MOST_BYTES) throw Error(`That file is over ${MOST_BYTES / 1e6} MB.`);
  const text = await file.text();
  const whole = parsed(text);
  const isWork = whole?.format === FORMAT.format;
  if (isWork && whole.version > FORMAT.version)
    throw Error("That file is from a newer metricslab.");
  const work = { notebooks: {}, cells: {}, ...(isWork ? whole : { progress: text }) };
  const isWhole = isWork ? isText(work.progress) : linesIn(text).some(isRecord);
  if (isWhole && hasOnly(work.notebooks, isNotebook) && hasOnly(work.cells, isPage)) return work;
  throw Error(`${file.name} is not a whole file from “Download my work”. Look for ${FILE_NAME}.`);
}

export const workFile = (work) =>
  new File([JSON.stringify({ ...FORMAT, ...work })], FILE_NAME, { type: "application/json" });

export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// What is typed in the website's box, as the notebook's cell has it, and back again.
export const asCode = (typed) =>
  `answer = ${/^[\d .+*/()-]+$/.test(typed) ? typed : JSON.stringify(typed)}`;

export function asTyped(code) {
  const typed = /^answer *= ?(.*)$/.exec(code)?.[1];
  return isText(parsed(typed)) ? parsed(typed) : typed?.replace(/^'(.*)'$/, "$1");
}
