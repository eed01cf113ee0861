// Find the sections of the course that fit some words.

import MiniSearch from "minisearch";

const MOST_RESULTS = 12;
const AROUND = 60; // characters of a section shown before the first word found

export function createFinder(sections) {
  const index = new MiniSearch({
    fields: ["heading", "text"],
    searchOptions: {
      boost: { heading: 3 },
      combineWith: "AND",
      prefix: true,
      fuzzy: (term) => (term.length > 4 ? 0.2 : false),
    },
  });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  return (query) =>
    index
      .search(query)
      .slice(0, MOST_RESULTS)
      .map(({ id, terms }) => ({ ...sections[id], excerpt: excerpt(sections[id].text, terms) }));
}

// Pieces of text, of which every second is a word that was found.
function excerpt(text, terms) {
  const words = terms.map((term) => term.replace(/[^\p{L}\p{N}]/gu, ".")).join("|");
  const found = new RegExp(`\\b(${words})`, "iu");
  const start = text.lastIndexOf(" ", text.search(found) - AROUND) + 1;
  const end = start + 3 * AROUND;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`.split(found);
}
