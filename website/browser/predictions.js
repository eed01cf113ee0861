// Covers an experiment's result until its prediction has been made, or skipped.

import { createCover } from "./package/cover.js";
import { load, save } from "./storage.js";

export function coverResults(lesson) {
  for (const result of document.querySelectorAll("[data-result-of]")) {
    const id = result.dataset.resultOf;
    const { element, cover } = createCover(result, () => {
      save(`skipped/${id}`, true);
      lesson.review();
    });
    const review = () => cover(!lesson.formOf(id).view.get("values")[0] && !load(`skipped/${id}`));
    result.querySelector(".output").before(element);
    lesson.addEventListener("review", review);
    review();
  }
}
