// Python's own thread, so that no code can freeze the page.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";

const fail = (error) => postMessage({ failed: String(error?.message ?? error) });
const download = self.fetch;

// Fetch Python's files side by side, and report the share that has come.
function downloadAll(files, site) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let loaded = 0;
  async function bytesOf({ address }) {
    const response = await download(new URL(address, site));
    if (!response.ok) throw Error(`${address} gave error ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        postMessage({ share: loaded / total });
        stream.enqueue(chunk);
      },
    });
    // Hosts differ in the type that they give, and compiling as it arrives needs this one.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body.pipeThrough(counter), { headers });
  }
  return Object.fromEntries(Object.entries(files).map(([name, file]) => [name, bytesOf(file)]));
}

// Python cannot wait for a promise in the middle of a cell.
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw Error(`${url} gave error ${request.status}`);
  return new Uint8Array(request.response);
}

async function start({ files, site, cells }) {
  const { wasm, stdlib, packages } = downloadAll(files, site);
  const archive = packages.then((response) => response.arrayBuffer());
  // Pyodide asks for these by its own names, and only logs a failure to compile.
  self.fetch = (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
  const options = {
    indexURL: site,
    lockFileContents: { ...lock, packages: {} },
    createPyodideModule,
  };
  const [pyodide] = await Promise.all([loadPyodide(options), archive, wasm, stdlib]);
  self.fetch = download;
  pyodide.unpackArchive(await archive, "zip", { extractDir: pyodide._api.sitePackages });
  const kernel = pyodide.pyimport("website.kernel.start");
  return kernel.start(JSON.stringify(cells), (address) => fetchNow(new URL(address, site)));
}

let answer;

self.onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ reply: JSON.parse(answer(JSON.stringify(data))) });
    answer = await start(data);
    postMessage({ ready: true });
  } catch (error) {
    fail(error);
  }
};
