// The web workers that do the game's jobs, one each at a time.

import { notify } from "./game.js";
import { fail, shown } from "./page.js";
import { sleep } from "./timers.js";

/** Nothing can interrupt a worker, so one whose job is abandoned has this long before it is ended. */
const GRACE_MILLISECONDS = 250;
const MOST_IDLE = 3;

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Promise<void> | undefined} */
let preparation;
/** @type {Worker[]} */
const idle = [];
/** @type {Set<WorkerJob>} */
const waiting = new Set();
/** @type {Set<WorkerJob>} */
const abandoned = new Set();

/** @returns {Promise<WebAssembly.Module | undefined>} */
async function download() {
  const packed = await fetch(new URL("lab.wasm.xz", import.meta.url))
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(console.warn);
  if (!packed) return undefined;
  // On two cores, unpacking it any sooner delays the first screen by half a second.
  await shown;
  const worker = new Worker(new URL("unpack-worker.js", import.meta.url));
  worker.postMessage(packed);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(undefined);
  }).finally(() => worker.terminate());
}

async function prepare() {
  module = await download();
  if (!module) {
    notify(
      "The opponents could not be fetched, and will move once the connection is back. Two people can play meanwhile.",
      true,
    );
  }
  while (!module) module = await sleep(2000).then(download);
  dispatch();
}

/** Fetches the workers' module, once, and for as long as that takes. */
export function prepareWorkers() {
  return (preparation ??= prepare());
}

/** A worker that the caller has to itself, and ends. */
export async function newWorker() {
  await prepareWorkers();
  return startWorker();
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (error) => fail(error.message || "a worker could not be started");
  worker.postMessage({ module });
  return worker;
}

/** A slider can abandon a job in every frame, so no worker is added while one is about to be free. */
function dispatch() {
  for (const job of waiting) {
    if (!module || (idle.length === 0 && abandoned.size > 0)) return;
    waiting.delete(job);
    job.begin(idle.pop() ?? startWorker());
  }
}

export class WorkerJob {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {import("./worker.js").JobRequest[]} */
  #unsent;
  /** @type {((reply: Uint8Array) => void) | undefined} */
  #onReply;

  /**
   * @param {string} name
   * @param {Uint8Array} start
   * @param {(reply: Uint8Array) => void} onReply
   */
  constructor(name, start, onReply) {
    this.#unsent = [{ name, start }];
    this.#onReply = onReply;
    waiting.add(this);
    dispatch();
  }

  /** @param {Worker} worker */
  begin(worker) {
    this.#worker = worker;
    worker.onmessage = (/** @type {MessageEvent<import("./worker-port.js").Reply>} */ { data }) => {
      if ("fault" in data) return fail(data.fault);
      this.#onReply?.(data.message);
      if (data.isLast) this.#release(idle.length < MOST_IDLE);
    };
    this.#unsent.splice(0).forEach((request) => worker.postMessage(request));
  }

  /** @param {Uint8Array} order */
  send(order) {
    if (waiting.has(this)) this.#unsent.push({ order });
    this.#worker?.postMessage({ order });
  }

  abandon() {
    this.#onReply = undefined;
    waiting.delete(this);
    if (this.#worker) {
      abandoned.add(this);
      sleep(GRACE_MILLISECONDS).then(() => this.#release(false));
    }
  }

  /** @param {boolean} isKept */
  #release(isKept) {
    if (!this.#worker) return;
    if (isKept) idle.push(this.#worker);
    else this.#worker.terminate();
    this.#worker = undefined;
    abandoned.delete(this);
    dispatch();
  }
}
