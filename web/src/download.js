// Fetches a WebAssembly module. It is stored compressed, so that it is small on any host.

/**
 * @param {string} name A file beside this one.
 * @param {(bytes: number) => void} [onProgress] Is told how many compressed bytes have come.
 */
export async function fetchModule(name, onProgress) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${name}: ${response.status}`);
  }
  let bytes = 0;
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      onProgress?.(bytes);
      onward.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(code, { headers: { "content-type": "application/wasm" } }),
  );
}
