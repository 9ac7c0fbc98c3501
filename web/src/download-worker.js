// Fetches and unpacks the workers' module, which would hold up the page's frames. It answers with
// nothing where that fails.

importScripts("xz-decompress.js");
import("./download.js")
  .then(({ unpackModule }) => unpackModule(fetch("lab.wasm.xz")))
  .catch(console.warn)
  .then((module) => postMessage(module));
