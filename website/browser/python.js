// Start Python, and put requests to it one at a time. They wait while it loads or is busy.

const MOST_SILENCE = 90; // seconds, while loading
export const MOST_SECONDS = 60; // for one request

// Dispatches "change" whenever `state` or `share` does.
export class Python extends EventTarget {
  state = "idle"; // then "loading", and "ready", "busy" or "failed"
  share = 0;
  copies; // of its files, once it has started
  #waiting = [];
  #current;
  #worker;
  #timer;
  #address;
  #setup;

  constructor(address, setup) {
    super();
    this.#address = address;
    this.#setup = setup;
    addEventListener("pagehide", () => this.#suspend());
  }

  // Does nothing if it has started already.
  start() {
    if (this.#worker) return;
    this.share = 0;
    this.#become("loading");
    try {
      this.#worker = new Worker(this.#address, { type: "module" });
    } catch (error) {
      return this.#fail(error.message);
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => this.#fail(event.message ?? "its script did not load");
    this.#worker.postMessage(this.#setup);
    this.#expectNews();
  }

  // `job.request()` is called when its turn comes, and then `job.done(reply)` or `job.stopped(why)`.
  // A job takes the place of a waiting one with the same `key`. One that `isIdle` goes last.
  ask(job) {
    const others = this.#waiting.filter(({ key }) => !key || key !== job.key);
    this.#waiting = [...others, job].sort((a, b) => Boolean(a.isIdle) - Boolean(b.isIdle));
    if (this.state === "idle" && !job.isIdle) this.start();
    this.#next();
  }

  withdraw(key) {
    this.#waiting = this.#waiting.filter((job) => job.key !== key);
  }

  // Only ending the thread can stop a loop. The page has all that a new Python needs.
  stop(why) {
    const job = this.#current;
    if (!job) return;
    this.#end();
    job.stopped?.(why);
    this.start();
  }

  // A page that is kept for the Back button would keep its thread too, and a phone has no room.
  #suspend() {
    if (!this.#worker) return;
    if (this.#current) this.#waiting.unshift(this.#current);
    this.#end();
    this.#become("loading");
    addEventListener("pageshow", () => this.start(), { once: true });
  }

  // With its own copy of each file, Python can start again with no network or service worker.
  #keep(copies) {
    this.copies = Object.values(copies);
    const { worker, ...files } = copies;
    this.#address = URL.createObjectURL(worker);
    for (const [name, blob] of Object.entries(files))
      this.#setup.files[name].address = URL.createObjectURL(blob);
  }

  #hear({ share, ready, copies, reply, failed }) {
    if (copies) this.#keep(copies);
    if (failed !== undefined)
      return this.#current ? this.stop(crashed(failed)) : this.#fail(failed);
    if (!ready && !reply) {
      this.share = share;
      this.#become("loading");
      return this.#expectNews();
    }
    clearTimeout(this.#timer);
    const job = this.#current;
    this.#current = null;
    try {
      job?.done(reply);
    } finally {
      this.#become("ready");
      this.#next();
    }
  }

  #next() {
    if (this.state !== "ready" || !this.#waiting.length) return;
    this.#current = this.#waiting.shift();
    this.#worker.postMessage(this.#current.request());
    const why = `It was still running after ${MOST_SECONDS} seconds, and was stopped.`;
    this.#timer = setTimeout(() => this.stop(why), 1000 * MOST_SECONDS);
    this.#become("busy");
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail("the download stalled"), 1000 * MOST_SILENCE);
  }

  #fail(reason) {
    this.#end();
    this.reason = reason;
    this.#become("failed");
  }

  #end() {
    clearTimeout(this.#timer);
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = this.#current = null;
  }

  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

function crashed(message) {
  return `Python crashed, and has been started again: ${message.trim().split("\n").at(-1)}`;
}
