// The search box. Its index is fetched when it is first opened.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function result({ address, page, heading, excerpt }) {
  const words = excerpt.map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece));
  const parts = [
    element("small", {}, page),
    element("b", {}, heading),
    element("span", {}, ...words),
  ];
  return element("li", {}, element("a", { href: address }, ...parts));
}

export function offerSearch(asset) {
  const dialog = document.querySelector("#search");
  const [input, status, list] = ["input", "[role=status]", "ol"].map((s) =>
    dialog.querySelector(s),
  );
  let finding;

  async function loadFinder() {
    const sections = fetch(asset("search.json")).then((response) => response.json());
    const [{ createFinder }, loaded] = await Promise.all([import(asset("finder.js")), sections]);
    return createFinder(loaded);
  }

  async function show() {
    finding ??= loadFinder();
    const find = await finding.catch(() => null);
    const query = input.value.trim();
    const found = find && query ? find(query) : [];
    list.replaceChildren(...found.map(result));
    status.textContent = query && !found.length ? `Nothing in the course matches “${query}”.` : "";
    if (find) return;
    status.textContent = "Search could not be loaded. Check your connection.";
    finding = null;
  }

  document.querySelector("#open-search").onclick = () => {
    dialog.showModal();
    input.select();
    show();
  };
  input.oninput = show;
  dialog.onclick = ({ target }) =>
    (target === dialog || target.closest("a, button")) && dialog.close();
  dialog.onkeydown = (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    if (step) event.preventDefault();
    if (event.key === "Enter" && event.target === input) stops[1]?.click();
  };
}
