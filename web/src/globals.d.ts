// What plain scripts leave for the modules, and the one function of a worker that a page lacks.

declare function importScripts(...urls: string[]): void;

interface Window {
  gameDownload: Promise<Response>;
  "xz-decompress": typeof import("xz-decompress");
}
