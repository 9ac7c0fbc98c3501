// Compiles a WebAssembly module as it comes. It is stored compressed, so that it is small on any host.

/** @param {ReadableStream<Uint8Array>} packed */
export function unpackModule(packed) {
  const code = new self["xz-decompress"].XzReadableStream(packed);
  return WebAssembly.compileStreaming(
    new Response(code, { headers: { "content-type": "application/wasm" } }),
  );
}
