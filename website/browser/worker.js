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

// For the page to keep, with this script.
async function copiesOf(responses) {
  const all = Object.entries({ ...responses, worker: download(location.href) });
  const copy = async ([name, response]) => [name, await (await response).clone().blob()];
  return Object.fromEntries(await Promise.all(all.map(copy)));
}

async function start({ files, site, cells }) {
  const responses = downloadAll(files, site);
  const { wasm, stdlib, packages, values } = responses;
  const copies = location.protocol !== "blob:" && copiesOf(responses);
  const archives = Promise.all([packages, values].map(async (one) => (await one).arrayBuffer()));
  // Pyodide asks for these by its own names, and only logs a failure to compile.
  self.fetch = (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
  const options = {
    indexURL: site,
    lockFileContents: { ...lock, packages: {} },
    createPyodideModule,
  };
  const [pyodide, unpacked, kept] = await Promise.all([
    loadPyodide(options),
    archives,
    copies,
    wasm,
    stdlib,
  ]);
  self.fetch = download;
  pyodide.unpackArchive(unpacked[0], "zip", { extractDir: pyodide._api.sitePackages });
  pyodide.unpackArchive(unpacked[1], "zip", { extractDir: "/values" });
  const kernel = pyodide.pyimport("website.kernel.start");
  return [kernel.start(JSON.stringify(cells)), kept];
}

let answer;

// A `file` is no part of the JSON. Python calls for its bytes if it does not have them already.
function replyTo({ file, ...request }) {
  const read = () => new FileReaderSync().readAsArrayBuffer(file);
  return JSON.parse(answer(JSON.stringify(request), read));
}

self.onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ reply: replyTo(data) });
    let copies;
    [answer, copies] = await start(data);
    postMessage({ ready: true, copies });
  } catch (error) {
    fail(error);
  }
};
