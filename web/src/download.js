// Fetches a WebAssembly module. It is stored compressed, so that it is small on any host.

/**
 * @param {Promise<Response>} download
 * @param {(bytes: number) => void} [onProgress] Is told how many compressed bytes have come.
 */
export async function unpackModule(download, onProgress) {
  const response = await download;
  if (!response.ok || !response.body) {
    throw new Error(`${response.url}: ${response.status}`);
  }
  let bytes = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      onProgress?.(bytes);
      onward.enqueue(chunk);
    },
  });
  const code = new self["xz-decompress"].XzReadableStream(response.body.pipeThrough(counter));
  return WebAssembly.compileStreaming(
    new Response(code, { headers: { "content-type": "application/wasm" } }),
  );
}
