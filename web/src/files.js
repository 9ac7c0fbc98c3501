// Keeps the game's files in IndexedDB. The game reads them all at the start, and then only writes.
//
// A file is stored as one or more parts, each under the key [path, from]. A part cuts the file to
// `from` bytes and adds to it, so a file that only grows is never written twice.

import { loadRemoval, loadWrite, notify } from "./game.js";
import { tellOtherTabs } from "./tabs.js";

/** @typedef {{ path: string, from: number, bytes?: Uint8Array, modified: number }} Change Without bytes, it removes the file. */

const PARTS = "parts";
const VERSION = 1;
const EVICTION = "ur: eviction";
const WAY_OUT = "You can still play, and Your data, under More, exports it all as a file.";

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Change[]} What has yet to be stored, the earliest first. */
let unsaved = [];
let isSaving = false;
let isPersistent = false;
let hasAsked = false;
/** @type {string | undefined} */
let problem;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} words */
function report(words) {
  if (problem !== words) notify(words, true);
  problem = words;
}

/** @param {Change} change */
export function load({ path, from, bytes, modified }) {
  if (bytes) loadWrite(path, from, bytes, modified);
  else loadRemoval(path);
}

export async function loadFiles() {
  try {
    const opening = indexedDB.open("ur", VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(PARTS, { keyPath: ["path", "from"] });
    const opened = await resultOf(opening);
    const parts = await resultOf(opened.transaction(PARTS).objectStore(PARTS).getAll());
    parts.forEach(load);
    database = opened;
    warnOfEviction();
  } catch (cause) {
    console.warn(cause);
    report(
      `This browser refuses the game any storage, so nothing will be kept once this tab is closed. ${WAY_OUT}`,
    );
  }
  navigator.storage?.persisted().then((is) => (isPersistent = is), console.warn);
}

/**
 * One transaction stores all of the changes or none.
 * @param {IDBDatabase} database
 * @param {Change[]} changes
 */
function commit(database, changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(PARTS, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const parts = transaction.objectStore(PARTS);
    for (const change of changes) {
      parts.delete(IDBKeyRange.bound([change.path, change.from], [change.path, Infinity]));
      if (change.bytes) parts.put(change);
    }
    transaction.commit();
  });
}

/** What fails is tried again with the next change. */
async function save() {
  while (database && unsaved.length > 0) {
    const changes = [...unsaved];
    try {
      await commit(database, changes);
    } catch (cause) {
      const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
      const why = isFull ? "This browser's storage is full" : "This browser's storage has failed";
      report(`${why}, so what you do now will be gone once this tab is closed. ${WAY_OUT}`);
      break;
    }
    const saved = new Set(changes);
    unsaved = unsaved.filter((change) => !saved.has(change));
    problem = undefined;
    tellOtherTabs(changes);
  }
  isSaving = false;
}

/** @param {Change} change */
function store(change) {
  if (!database) return;
  unsaved = unsaved.filter(({ path, from }) => path !== change.path || from < change.from);
  unsaved.push(change);
  if (!isSaving) queueMicrotask(save);
  isSaving = true;
}

/**
 * @param {string} path
 * @param {number} from
 * @param {Uint8Array} bytes
 * @param {number} modified In milliseconds since 1970.
 */
export function storeWrite(path, from, bytes, modified) {
  store({ path, from, bytes, modified });
}

/** @param {string} path */
export function storeRemoval(path) {
  store({ path, from: 0, modified: 0 });
}

/** For a tab whose copy of a file is out of date, and must not be written over the newer. */
export function stopStoring() {
  database = undefined;
}

/** Asks the browser never to clear the files away. */
export async function askToPersist() {
  if (hasAsked || isPersistent || !database) return;
  hasAsked = true;
  isPersistent = (await navigator.storage?.persist()) ?? false;
  if (!isPersistent && !localStorage.getItem(EVICTION)) localStorage.setItem(EVICTION, "to be told");
}

/** Says once that the browser would not promise. That waits for the next visit, so as to cover no game's result. */
function warnOfEviction() {
  if (localStorage.getItem(EVICTION) === "to be told") {
    localStorage.setItem(EVICTION, "told");
    notify(
      "Your games are saved in this browser, but it may clear them to make room. Your data, under More, exports a copy.",
      false,
    );
  }
}

export function storageInWords() {
  if (problem) return problem;
  return isPersistent
    ? "It is all kept in this browser, which has agreed never to clear it away unasked."
    : "It is all kept in this browser, which has not promised to keep it for good. Installing the game as an app usually changes that.";
}
