// The page round the canvas: its cover, its title and its live region.

const WAS_ONLINE = "ur: online";

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const canvas = element("game", HTMLCanvasElement);
const cover = element("cover", HTMLElement);
let hasStopped = false;

/** The page's own address, with no query and no file name. */
export function address() {
  return new URL(".", location.href).href;
}

/** Takes the cover away, once there is a board under it. */
export function showGame() {
  performance.mark("shown");
  cover.hidden = !hasStopped;
  canvas.focus();
  // Only now, so that the copy for use offline does not compete with the first download.
  if ("serviceWorker" in navigator) {
    navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  }
}

/**
 * Puts the cover back, to say why the game cannot go on. The first cause stays.
 * @param {string} words
 */
export function stop(words) {
  if (hasStopped) return;
  hasStopped = true;
  cover.hidden = false;
  element("progress", HTMLElement).hidden = true;
  element("message", HTMLElement).textContent = words;
  const reload = element("reload", HTMLButtonElement);
  reload.hidden = false;
  reload.addEventListener("click", () => location.reload());
}

/** @param {unknown} cause */
export function fail(cause) {
  console.error(cause);
  stop(
    "The game has stopped on a fault of its own, which the browser's console describes. What you had played is saved.",
  );
}

/**
 * @param {string} title
 * @param {string} words For a screen reader.
 */
export function announce(title, words) {
  document.title = title;
  element("news", HTMLElement).textContent = words;
}

/**
 * Notes what a reload of this tab is to return to.
 * @param {boolean} isOnline
 * @param {boolean} isInGame
 */
export function rememberOnline(isOnline, isInGame) {
  const url = new URL(location.href);
  // A room is gone once its game has begun.
  if (isInGame || !isOnline) url.searchParams.delete("room");
  history.replaceState({ [WAS_ONLINE]: isOnline }, "", url);
}

export function wasOnline() {
  return history.state?.[WAS_ONLINE] === true;
}

/** @param {string} line */
export function log(line) {
  (line.startsWith("ERROR") ? console.error : console.log)(line);
}
