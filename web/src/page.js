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
const play = element("play", HTMLButtonElement);
let hasStopped = false;
let isPlayAsked = false;
/** @type {(value?: undefined) => void} */
let noteShown;

/** Settles once the cover is gone. */
export const shown = new Promise((resolve) => (noteShown = resolve));

/** The page's own address, with no query and no file name. */
export function address() {
  return new URL(".", location.href).href;
}

/** Lets the cover's button lead past the title screen, unless the link leads somewhere else. */
export function offerPlay() {
  play.hidden = new URLSearchParams(location.search).has("room") || location.hash !== "" || wasOnline();
  play.disabled = false;
  play.addEventListener("click", () => {
    [isPlayAsked, play.disabled, play.textContent] = [true, true, "Starting…"];
  });
}

/** Whether that button has been tapped since this was last asked. */
export function takePlay() {
  const wasAsked = isPlayAsked;
  isPlayAsked = false;
  return wasAsked;
}

/** Takes the cover away, once there is a board under it. */
export function showGame() {
  performance.mark("shown");
  cover.hidden = !hasStopped;
  canvas.focus();
  noteShown();
}

/**
 * Puts the cover back, to say why the game cannot go on. The first cause stays.
 * @param {string} words
 */
export function stop(words) {
  if (hasStopped) return;
  hasStopped = true;
  cover.hidden = false;
  element("progress", HTMLElement).hidden = play.hidden = true;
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
