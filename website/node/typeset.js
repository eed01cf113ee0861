// Read [isBlock, tex] pairs as JSON, and write each as HTML.

import { readFileSync } from "node:fs";
import katex from "katex";

// Typeset as inline pieces, a long formula can break into lines on a phone.
function block(tex) {
  const pieces = tex.split(/(?:\\qquad\s*)+/);
  const html = pieces.map((piece) => katex.renderToString(`\\displaystyle ${piece}`));
  return `<div class="formula scrolls"><div>${html.join("")}</div></div>`;
}

const formulas = JSON.parse(readFileSync(0, "utf8"));
const html = formulas.map(([isBlock, tex]) => (isBlock ? block(tex) : katex.renderToString(tex)));
process.stdout.write(JSON.stringify(html));
