// Unpacks the workers' module, which would hold up the page's frames. It answers with nothing where
// that fails.

importScripts("xz-decompress.js");
addEventListener("message", (/** @type {MessageEvent<Blob>} */ { data: packed }) => {
  import("./unpack.js")
    .then(({ unpackModule }) => unpackModule(packed.stream()))
    .catch(console.warn)
    .then((module) => postMessage(module));
});
