// Lead a learner who comes back to the unit where they stopped.

import { entry, everyEntry } from "./entries.js";
import { isRouteOnly } from "./route.js";

const UNITS = JSON.parse(document.querySelector("#units").textContent);
const COURSE = UNITS.filter((unit) => unit.is_in_course);
const ALL_SOLVED = {
  title: "You have finished the course",
  ...(document.querySelector('#contents a[href="practice.html"]')
    ? { address: "practice.html", lead: "Keep practising" }
    : { address: "progress.html", lead: "See your progress" }),
};

// The question last worked on. Only the work says so, so that it holds after a restore or a rebuild.
function lastWorkedOn(questions, records) {
  const byId = new Map(questions.map((question) => [question.id, question]));
  const record = records.findLast(({ exercise }) => byId.has(exercise));
  // A record's time is rounded down to the second, and a draft's is not.
  let last = { question: byId.get(record?.exercise), at: Date.parse(record?.time) + 1000 || 0 };
  for (const { key, page, id } of everyEntry()) {
    const question = questions.find((one) => one.cell === id && one.unit.page === page);
    const { draft, at } = question ? entry(key) : {};
    if (draft && at > last.at) last = { question, at };
  }
  return last.question;
}

// The units that have an unsolved exercise: `onward` from where the learner stopped, and `skipped`
// before it. As on the Progress page, an optional unit can wait, unless they stopped in it.
function unfinished(units, records, solved) {
  const questions = units.flatMap((unit) => unit.questions.map((one) => ({ ...one, unit })));
  const last = lastWorkedOn(questions, records);
  if (!last) return undefined;
  const skipsExtras = isRouteOnly();
  // A prediction has no `cell`, and is never solved.
  const isOpen = ({ id, cell, is_extra }) => cell && !solved.has(id) && !(is_extra && skipsExtras);
  const open = (some) => some.filter(isOpen).map(({ unit }) => unit);
  const place = questions.indexOf(last);
  return {
    onward: open(questions.slice(place)),
    skipped: open(questions.slice(0, place)),
    isDue: (unit) => !unit.is_optional || unit === last.unit,
  };
}

// The front page and the contents lead on through the whole course.
export function showContinue(records, solved) {
  const left = unfinished(COURSE, records, solved);
  if (!left) return;
  const units = [...left.onward, ...left.skipped];
  const { address, lesson, title, lead } = units.find(left.isDue) ?? units[0] ?? ALL_SOLVED;
  const onward = /\d/.test(lesson) ? `Continue: lesson ${lesson}` : "Continue";
  for (const link of document.querySelectorAll("a.continue")) {
    link.href = address;
    link.querySelector("b").textContent = lead ?? onward;
    link.querySelector("small").textContent = title;
    link.parentElement.hidden = false;
  }
}

// The link above a lesson's title leads only within it. Its first unit is in sight already.
export function showResume(records, solved) {
  const link = document.querySelector("#resume");
  if (!link) return;
  const units = UNITS.filter((unit) => unit.page === link.dataset.page);
  const left = unfinished(units, records, solved);
  const unit = left?.onward.find(left.isDue);
  link.hidden = !unit || unit === units[0];
  if (unit) Object.assign(link, { href: unit.address, textContent: `Continue: ${unit.title}` });
}
