// A web worker, which loads the module without Bevy and hands it the page's requests.

import { initSync, orderJob, startJob } from "./lab.js";

/** @typedef {{ module: WebAssembly.Module } | { name: string, start: Uint8Array } | { order: Uint8Array }} Request */

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
  if ("module" in data) initSync({ module: data.module });
  else if ("order" in data) orderJob(data.order);
  else startJob(data.name, data.start);
});
