// Compile, with the browser's own Python, the modules that it imports as it starts.
// That spares every visitor the work. Usage: node compile.js FOLDER

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadPyodide } from "pyodide";

const COMPILE = `
import sys
from importlib import import_module
from website.kernel.start import start

start("[]")
for name in ["markdown_it", "numpy.random", "metricslab.explorers.charts"]:
    import_module(name)
import_module("metricslab.exercises").COURSE.exercises  # not an instructor's, which is run from source
modules = [module.__spec__ for module in list(sys.modules.values()) if getattr(module, "__spec__", None)]

import importlib.util, marshal

files = {}
for spec in modules:
    if str(spec.origin).endswith(".py"):
        code = spec.loader.get_code(spec.name)
        in_zip, in_packages = (spec.origin.partition(end)[2] for end in (".zip/", "-packages/"))
        data = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        files[f"stdlib/{in_zip}c" if in_zip else f"packages/{in_packages}c"] = data
files
`;

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const packages = new Uint8Array(readFileSync("packages.zip"));
pyodide.unpackArchive(packages, "zip", { extractDir: pyodide._api.sitePackages });
for (const [name, data] of Object.entries(pyodide.runPython(COMPILE).toJs())) {
  const path = join(process.argv[2], name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
}
