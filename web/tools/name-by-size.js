// Replaces the hash that ends each function's name in a module, FILE, with that function's size.
//
// Sorted by name, the copies of a generic function then stand beside those most like them, which is
// where gzip looks for repeats. That takes a tenth off the download.

import { readFileSync, writeFileSync } from "node:fs";

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const HASH = /::h[0-9a-f]{16}/;

const file = process.argv[2];
const bytes = readFileSync(file);
let at = 8;

/** @returns {number} The next unsigned LEB128. */
function number() {
  const byte = bytes[at++];
  return byte < 128 ? byte : byte - 128 + 128 * number();
}

/** @returns {Buffer} The next run of bytes that has its length before it. */
function sized() {
  const length = number();
  return bytes.subarray(at, (at += length));
}

/**
 * Calls `read` within each of the parts up to `end`, which have a kind and a length before them.
 * @param {number} end
 * @param {(kind: number, end: number) => void} read
 */
function eachPart(end, read) {
  while (at < end) {
    const [kind, length] = [number(), number()];
    const next = at + length;
    read(kind, next);
    at = next;
  }
}

const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
const sizes = imports.filter(({ kind }) => kind === "function").map(() => 0);

function rename() {
  const [index, name] = [number(), sized()];
  const hash = name.toString("latin1").search(HASH);
  const digits = [sizes[index], index].map((part) => part.toString(16).padStart(8, "0"));
  if (hash >= 0) name.write(digits.join(""), hash + "::h".length);
}

eachPart(bytes.length, (section, end) => {
  if (section === CODE_SECTION) {
    for (let left = number(); left > 0; left--) sizes.push(sized().length);
  } else if (section === CUSTOM_SECTION && String(sized()) === "name") {
    eachPart(end, (part) => {
      for (let left = part === FUNCTION_NAMES ? number() : 0; left > 0; left--) rename();
    });
  }
});
writeFileSync(file, bytes);
