// Checks the browser, loads the game and the stored files, and starts the game.

import { GAME_BYTES } from "./build.js";
import { loadFiles } from "./files.js";
import * as game from "./game.js";
import { prepareWorkers } from "./jobs.js";
import { address, canvas, element, fail, offerPlay, stop, wasOnline } from "./page.js";
import { startSoundAtFirstTap } from "./sound.js";
import { joinOtherTabs } from "./tabs.js";
import { keepFramesWhileHidden } from "./timers.js";
import { listenForTransfers } from "./transfer.js";
import { listenForTyping } from "./typing.js";
import { unpackModule } from "./unpack.js";

const PROGRESS_STEPS = 40;
const ON_THE_DESKTOP =
  "The desktop's program does not need it, and anything that you have saved here is safe.";

/** A plain sentence on what this browser lacks, if it lacks anything. */
function whatIsMissing() {
  // The least module that has a vector in it.
  const simd = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  if (!("WebAssembly" in window && WebAssembly.validate(simd) && "timeout" in AbortSignal)) {
    return "This browser is too old for the game. Chrome 103, Firefox 114 and Safari 16.4 are the first that have all it needs.";
  }
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context
    ? undefined
    : `This browser cannot draw the board, because WebGL2 is switched off or missing. Switch on its graphics acceleration, or try another browser. ${ON_THE_DESKTOP}`;
}

/** Whether a server of ur has served this page, and so is the one to play on. */
async function isServer() {
  const signal = AbortSignal.timeout(2000);
  const answer = await fetch(`${address()}healthz`, { signal }).catch(() => undefined);
  return answer?.ok === true && (await answer.text()) === "ok\n";
}

/** The browser would otherwise take these for itself. */
function keepInputForTheGame() {
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || ((event.ctrlKey || event.metaKey) && ["y", "z"].includes(event.key))) {
      event.preventDefault();
    }
  });
  canvas.addEventListener("webglcontextlost", () =>
    stop(
      "The browser has taken its graphics away from the game. Your game is saved, and a reload brings it back.",
    ),
  );
}

async function fetchGame() {
  const response = await window.gameDownload;
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const progress = element("progress", HTMLProgressElement);
  let bytes = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      // Each change of the bar is a frame to paint.
      progress.value = Math.round((PROGRESS_STEPS * bytes) / GAME_BYTES) / PROGRESS_STEPS;
      onward.enqueue(chunk);
    },
  });
  return unpackModule(response.body.pipeThrough(counter));
}

async function main() {
  const fetching = fetchGame();
  const missing = whatIsMissing();
  if (missing) {
    fetching.catch(() => undefined);
    return stop(missing);
  }
  offerPlay();
  startSoundAtFirstTap();
  const answering = isServer();
  const module = await fetching.catch((/** @type {unknown} */ cause) => {
    console.warn(cause);
    stop("The game could not be fetched. Check the connection, and reload the page.");
  });
  if (!module) return;
  performance.mark("fetched");
  await game.default({ module_or_path: module });
  // The copy for use offline comes last, so that it competes with nothing that the player waits for.
  prepareWorkers()
    .then(() => navigator.serviceWorker?.register("service-worker.js"))
    .catch(console.warn);
  joinOtherTabs();
  await loadFiles();
  for (const setUp of [keepInputForTheGame, keepFramesWhileHidden, listenForTransfers, listenForTyping]) {
    setUp();
  }
  const query = new URLSearchParams(location.search);
  const opening = {
    room: query.get("room"),
    seed: query.get("seed"),
    log: query.get("log"),
    fragment: location.hash,
    size: [innerWidth, innerHeight],
    hasTouchScreen: matchMedia("(pointer: coarse)").matches,
    isServer: await answering,
    wasOnline: wasOnline(),
  };
  // A reload must not open the link's game or agent again.
  history.replaceState(null, "", location.pathname + location.search);
  game.start(JSON.stringify(opening));
}

main().catch(fail);
