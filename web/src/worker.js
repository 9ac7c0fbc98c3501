// A web worker, which loads the module without Bevy and hands it the page's requests.

import { initSync, orderJob, renderClip, startJob } from "./lab.js";

/** @typedef {{ name: string, start: Uint8Array } | { order: Uint8Array }} JobRequest */
/** @typedef {{ module: WebAssembly.Module } | { clip: number } | JobRequest} Request */

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
  if ("module" in data) {
    initSync({ module: data.module });
  } else if ("clip" in data) {
    const samples = renderClip(data.clip);
    postMessage(samples, { transfer: [samples.buffer] });
  } else if ("order" in data) {
    orderJob(data.order);
  } else {
    startJob(data.name, data.start);
  }
});
