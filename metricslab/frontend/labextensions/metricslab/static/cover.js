// Jupyter and the website both cover a result until its prediction has been made.

// Hides the result in `parent` behind a notice. Its button skips the prediction, and so does a move
// of an explorer's control.
export function createCover(parent, onSkip) {
  const element = document.createElement("div");
  const button = document.createElement("button");
  Object.assign(button, { type: "button", textContent: "Skip it and show me", onclick: onSkip });
  element.className = "metricslab-notice metricslab-cover";
  element.append("Make your prediction above, and this will open.", button);
  const onUse = ({ type, target }) =>
    !element.hidden &&
    target.closest(type === "input" ? ".ml-control" : ".ml-control button") &&
    onSkip();
  for (const type of ["input", "click"]) parent.addEventListener(type, onUse);
  function cover(isCovered) {
    element.hidden = !isCovered;
    parent.classList.toggle("metricslab-covered", isCovered);
  }
  return { element, cover };
}
