// Turn text, and what a visitor types, into the words that search compares.

import SearchableMap from "minisearch/SearchableMap";

export const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+|\.\p{N}+)?/gu;
const MOST_COMPLETIONS = 4;
// These say that something is asked, but not what it is about.
const STOP_WORDS = new Set(
  `a about an and are as at be between by can do does for from how i if in into is it its me my of on
  or should so than that the their these this those to use v versus vs we what whats when where which
  who why will with you your define definition explain explained meaning`.split(/\s+/),
);

function spelt(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const numbered = plain.replace(/\b(type|part) (i{1,3})\b/g, (_, of, i) => `${of} ${i.length}`);
  return (numbered.match(WORD) ?? []).map((word) => word.replace(/['’]|^0(?=\d$)/, ""));
}

// The same for "calibrate", "calibrated" and "calibration", and for "-ize" and "-ise".
function withoutEnding(word) {
  return word
    .replace(/(..)ies$/, "$1y")
    .replace(/(..[^su])s$/, "$1")
    .replace(/(...)iz(?=e|ing|ation)/, "$1is")
    .replace(/(....)(?:ing|ion|ed|ly|e)$/, "$1");
}

const stemOf = new Map(); // most words come again and again
const stem = (word) => stemOf.get(word) ?? stemOf.set(word, withoutEnding(word)).get(word);
const isFilled = (list) => list.length > 0;
const matters = (word) => !STOP_WORDS.has(word);

export const stems = (text) => spelt(text).filter(matters).map(stem);

// Gives a reader of queries. For each word typed, it lists the stems in `texts` that may be meant.
// A misspelling is mended only to a word of the `titles`: with any word, "smote" would be "some".
export function createReader(texts, titles) {
  const inTitles = new Set(titles.flatMap(stems));
  const all = texts.flatMap(spelt).filter(matters);
  const counts = new SearchableMap();
  for (const word of all) counts.update(word, (n = 0) => n + 1);
  const pairs = new Map(all.slice(1).map((word, n) => [all[n] + word, [all[n], word]]));
  const known = new Set([...counts.keys()].map(stem));
  const commonest = (words, most) =>
    [...words].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, most);
  const completions = (word) => commonest(counts.atPrefix(word).keys(), MOST_COMPLETIONS);

  function corrections(word) {
    if (word.length < 4) return [];
    const near = (edits) => [...counts.fuzzyGet(word, edits).keys()];
    const tries = [[...swaps(word), ...near(1)], word.length < 8 ? [] : near(2)];
    const isTitle = (one) => counts.has(one) && inTitles.has(stem(one));
    return commonest(tries.map((words) => words.filter(isTitle)).find(isFilled) ?? [], 1);
  }

  function meant(word) {
    if (known.has(stem(word))) return [stem(word)];
    const options = [completions(word), corrections(word), [word]];
    return [...new Set(options.find(isFilled).map(stem))];
  }

  // "logloss" is "log loss".
  const parted = (word) => (!known.has(stem(word)) && pairs.get(word)) || word;

  return (query) => {
    const typed = spelt(withoutFraming(query)).flatMap(parted);
    // A lone "for" may be the start of "forecast".
    const words = typed.some(matters) ? typed.filter(matters) : typed.slice(-1);
    return [...new Map(words.map((word) => [stem(word), meant(word)])).values()];
  };
}

// "Mean" and "difference" are terms of the course, but not here.
function withoutFraming(query) {
  return query.replace(/\bdifferences? between\b/i, "").replace(/^(what does .+) mean\W*$/i, "$1");
}

// The word with each pair of neighbouring letters exchanged.
function swaps(word) {
  return [...word.slice(1)].map((next, n) => word.slice(0, n) + next + word[n] + word.slice(n + 2));
}
