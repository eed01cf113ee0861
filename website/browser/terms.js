// A term is a link to the glossary. Here it becomes a button that shows its entry beside it.

const GAP = 8; // pixels from the word, and from the window's edge

export function offerTerms() {
  for (const term of document.querySelectorAll("a.term")) offerEntry(term);
}

function offerEntry(term) {
  const entry = document.querySelector("#terms").content.getElementById(term.hash.slice(1));
  if (!entry.showPopover) return;
  const card = entry.cloneNode(true);
  card.removeAttribute("id");
  term.setAttribute("role", "button");
  term.ariaExpanded = false;
  const isOpen = () => card.matches(":popover-open");
  // A tap on the word closes its entry before the click arrives, which must not open it again.
  let wasOpen = false;
  term.onpointerdown = () => {
    wasOpen = isOpen();
  };
  term.onclick = (event) => {
    event.preventDefault();
    if (isOpen()) card.hidePopover();
    else if (!wasOpen) open(card, term);
    wasOpen = false;
  };
  term.onkeydown = (event) => {
    if (event.key === " ") term.onclick(event);
  };
  term.onblur = ({ relatedTarget: next }) => {
    if (isOpen() && next && next !== term && !card.contains(next)) card.hidePopover();
  };
  card.addEventListener("focusout", term.onblur);
  card.ontoggle = () => {
    term.ariaExpanded = isOpen();
    if (!isOpen()) card.remove();
  };
}

// Straight after the word, it is next for the keyboard and for a screen reader.
function open(card, term) {
  term.after(card);
  card.showPopover();
  const [word] = term.getClientRects();
  const { top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const furthest = document.documentElement.clientWidth - width - GAP;
  const fitsBelow = bottom + GAP + height < innerHeight;
  card.style.left = `${scrollX + Math.max(GAP, Math.min(word.left, furthest))}px`;
  card.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - GAP - height)}px`;
}
