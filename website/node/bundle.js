// Bundle the site's scripts and styles. Usage: node bundle.js FOLDER

import { build } from "esbuild";

const common = {
  bundle: true,
  minify: true,
  outdir: process.argv[2],
  logLevel: "error",
  // Styles get the prefixes that these need, such as Safari's -webkit-user-select.
  target: ["chrome112", "firefox112", "safari16.4", "ios16.4"],
};

await Promise.all([
  // Not a module, so that a page opened from disk still has its explorers.
  build({ ...common, entryPoints: ["browser/page.js"], format: "iife" }),
  // It joins the site last, with the list of all the other files.
  build({ ...common, entryPoints: ["browser/service-worker.js"], format: "iife", outdir: "." }),
  build({
    ...common,
    entryPoints: ["browser/editor.js", "browser/finder.js", "browser/worker.js"],
    format: "esm",
    external: ["node:*", "ws"],
  }),
  build({
    ...common,
    entryPoints: { site: "browser/styles/site.css", maths: "katex/dist/katex.css" },
    loader: { ".woff2": "file" },
    external: ["*.woff", "*.ttf"],
    assetNames: "fonts/[name]-[hash]",
  }),
]);
