// Find the pages and terms that fit some words. What a thing is called counts for more than its text.

import MiniSearch from "minisearch";
import { createReader, stems, WORD } from "./words.js";

const MOST_RESULTS = 10;
const MOST_TERMS = 3;
const MOST_OF_THE_QUERY = 2 / 3; // a passage needs more than this, unless a name fits
const AROUND = 60; // characters of a section shown before the first word found
const FAINT = 0.25; // of the best score: below this, a result needs most of the query
const OTHER_NAME = 0.9; // of the first name's worth
// What a perfect fit is worth, in each place.
const WORTH = { page: 1.3, term: 1.1, taught: 0.85, heading: 0.55, text: 0.2, breadth: 0.15 };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isTerm = ({ address }) => address.startsWith("glossary.html#");
const groupOf = (entry) => (isTerm(entry) ? entry.address : entry.address.split("#")[0]);

export function createFinder(entries) {
  const documents = entries.map(({ heading, text, names = [], teaches = [] }, id) => ({
    id,
    text: [...names, heading, text].join(" "),
    heading: stems(heading),
    names: names.map(stems),
    teaches: teaches.map(stems),
  }));
  const read = createReader(
    documents.map(({ text }) => text),
    entries.flatMap(({ heading, names = [] }) => [heading, ...names]),
  );
  const index = new MiniSearch({ fields: ["text"], tokenize: stems });
  index.addAll(documents);
  const search = (words) => index.search(words.join(" "), { tokenize: (text) => text.split(" ") });

  return (typed) => {
    const query = read(typed);
    if (!query.length) return [];
    const hits = new Map(search(query.flat()).map((hit) => [hit.id, hit]));
    const bestText = Math.max(...[...hits.values()].map(({ score }) => score));
    const { share, fit, holds } = measuresOf(
      query,
      (meant) => search(meant).length / entries.length,
    );
    const groups = new Map();
    for (const { id, heading, names, teaches } of documents) {
      const { terms = [], score = 0 } = hits.get(id) ?? {};
      const fits = names.map((name, n) => fit(name) * (n ? OTHER_NAME : 1));
      const named = (isTerm(entries[id]) ? WORTH.term : WORTH.page) * Math.max(0, ...fits);
      const taught = teaches.filter(holds).flat();
      const own = Math.max(named, WORTH.taught * share(taught), WORTH.heading * fit(heading));
      const isWhole = share(terms) > MOST_OF_THE_QUERY;
      if (!named && !taught.length && !isWhole) continue;
      const text = (WORTH.text * score) / bestText;
      const key = groupOf(entries[id]);
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push({ entry: entries[id], own: own + text, taught, text, isWhole });
    }
    const ranked = [...groups.values()]
      .map((found) => best(found, share))
      .sort((a, b) => b.score - a.score);
    const spare = ranked.filter(({ entry }) => isTerm(entry)).slice(MOST_TERMS);
    return ranked
      .filter((one) => !spare.includes(one))
      .filter(({ isWhole, score }) => isWhole || score >= FAINT * ranked[0].score)
      .slice(0, MOST_RESULTS)
      .map(({ entry }) => ({ ...entry, excerpt: excerpt(entry.text, query.flat()) }));
  };
}

// How some words compare with a query. A word counts for more, the fewer entries have it.
function measuresOf(query, frequency) {
  const weights = query.map((meant) => -Math.log(Math.max(frequency(meant), 0.02)));
  const asked = (word) => query.some((meant) => meant.includes(word));
  const share = (words) =>
    sum(weights.filter((_, n) => query[n].some((word) => words.includes(word)))) / sum(weights);
  return {
    share,
    fit: (name) => (name.length ? (share(name) * name.filter(asked).length) / name.length : 0),
    holds: (name) => name.every(asked),
  };
}

// A page is listed once, at its best section. It gains if many of its sections fit, or if
// between them they teach the terms that were asked for.
function best(found, share) {
  const [first, ...rest] = found.sort((a, b) => b.own - a.own);
  const taught = WORTH.taught * share(found.flatMap((one) => one.taught));
  const breadth = Math.min(WORTH.breadth, sum(rest.map(({ text }) => text)) / 4);
  return { ...first, score: Math.max(first.own, taught) + breadth };
}

// Pieces of text, of which every second is a word that was found.
function excerpt(text, wanted) {
  const found = [...text.matchAll(WORD)].filter(([word]) => wanted.includes(stems(word)[0]));
  let from = text.lastIndexOf(" ", (found[0]?.index ?? 0) - AROUND) + 1;
  const end = text.indexOf(" ", from + 3 * AROUND);
  const shown = end < 0 ? text : `${text.slice(0, end)}…`;
  const pieces = [];
  const opening = from ? "…" : "";
  for (const { 0: word, index } of found.filter(({ index }) => index < shown.length)) {
    pieces.push(shown.slice(from, index), word);
    from = index + word.length;
  }
  pieces.push(shown.slice(from));
  return [opening + pieces[0], ...pieces.slice(1)];
}
