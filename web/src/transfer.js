// Files and text on their way into and out of the game: uploads, downloads, links and the clipboard.

import { copy, importFile, notify, paste } from "./game.js";
import { canvas, element } from "./page.js";

/** The largest file that the game reads, which is an export of all its data. */
const MOST_BYTES = 2 ** 30;

const upload = element("upload", HTMLInputElement);
const dialog = element("text-dialog", HTMLDialogElement);
const field = element("text", HTMLTextAreaElement);

/**
 * @param {string} prompt
 * @param {string} text With none, the user is to paste some.
 */
function showDialog(prompt, text) {
  element("text-prompt", HTMLElement).textContent = prompt;
  element("text-open", HTMLElement).hidden = text !== "";
  field.value = text;
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page from a server on the local network has only the older way.
    showDialog("Copy this:", text);
    if (document.execCommand("copy")) dialog.close();
  }
}

export function askForText() {
  showDialog("Paste a game, a position or a link here:", "");
}

export function askForFile() {
  upload.value = "";
  upload.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function offerDownload(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  try {
    if (file.size > MOST_BYTES) throw new Error("the file is over the limit of 1 GB");
    importFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (cause) {
    notify(`Not imported: ${file.name}: ${cause instanceof Error ? cause.message : cause}`, true);
  }
}

export function listenForTransfers() {
  upload.addEventListener("change", () => open(upload.files?.[0]));
  canvas.addEventListener("dragover", (event) => event.preventDefault());
  canvas.addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  dialog.addEventListener("close", () => {
    if (dialog.returnValue === "open") paste(field.value);
    canvas.focus();
  });
  document.addEventListener("paste", (event) => {
    if (dialog.open) return;
    event.preventDefault();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  });
  for (const kind of ["copy", "cut"]) {
    document.addEventListener(kind, () => dialog.open || copy(kind === "cut"));
  }
  // A link that is opened over a running game changes only the fragment.
  addEventListener("hashchange", () => location.hash && location.reload());
}
