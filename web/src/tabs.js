// Each tab is a copy of the game. They tell each other what they have stored, and which files they hold.
//
// Web Locks would do the second, but a page from a server on the local network may not use them.

import { load, stopStoring } from "./files.js";
import { loadClaims } from "./game.js";
import { stop } from "./page.js";

/** @typedef {Map<string, number>} Claims When each path was claimed. */
/** @typedef {{ changes: import("./files.js").Change[] } | { tab: number, claims: Claims, asks: boolean }} News */

const channel = new BroadcastChannel("ur");
const thisTab = Math.random();
/** @type {Claims} */
const own = new Map();
/** @type {Map<number, Claims>} */
const others = new Map();

/** @param {News} news */
function post(news) {
  channel.postMessage(news);
}

/** @param {import("./files.js").Change[]} changes */
export function tellOtherTabs(changes) {
  post({ changes });
}

function showOthersClaims() {
  loadClaims([...others.values()].flatMap((claims) => [...claims.keys()]));
}

/** A tab that has crashed, or that a phone has put to sleep, gives no answer and so holds nothing. */
function askOtherTabs() {
  others.clear();
  showOthersClaims();
  post({ tab: thisTab, claims: own, asks: true });
}

/**
 * @param {string} path
 * @param {boolean} isHeld
 */
export function setClaim(path, isHeld) {
  if (isHeld) own.set(path, Date.now());
  else own.delete(path);
  post({ tab: thisTab, claims: own, asks: false });
}

/** @param {News} news */
function hear(news) {
  if ("changes" in news) return news.changes.forEach(load);
  if ([...own].some(([path, since]) => since < (news.claims.get(path) ?? 0))) {
    own.clear();
    stopStoring();
    stop("What was open here has gone on in another tab. Reload to catch up with it.");
  }
  others.set(news.tab, news.claims);
  showOthersClaims();
  if (news.asks) post({ tab: thisTab, claims: own, asks: false });
}

export function joinOtherTabs() {
  channel.onmessage = (event) => hear(event.data);
  askOtherTabs();
  addEventListener("focus", askOtherTabs);
  addEventListener("pagehide", () => post({ tab: thisTab, claims: new Map(), asks: false }));
  // A page that Back has restored has missed what the others stored meanwhile.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
