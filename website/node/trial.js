// Run kernel/trial.py on what a page's Python will be given. Standard input has its arguments.
// Usage: node trial.js PACKAGES VALUES RESULT

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [packages, values, result] = process.argv.slice(2);
const { topic, cells, live } = JSON.parse(readFileSync(0, "utf8"));
const pyodide = await loadPyodide();
const unpack = (file, extractDir) =>
  pyodide.unpackArchive(new Uint8Array(readFileSync(file)), "zip", { extractDir });
unpack(packages, pyodide._api.sitePackages);
unpack(values, "/values");
pyodide.pyimport("website.kernel.start").start("[]");
const trial = pyodide.pyimport("website.kernel.trial");
writeFileSync(result, trial.fault_in(topic, JSON.stringify(cells), pyodide.toPy(live)));
