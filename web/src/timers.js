// Time in a hidden tab, where the page's own timers may wait a minute and no frame comes at all.

/** A hidden game still follows its server, so that its title can say whose turn it is. */
const HIDDEN_FRAME_MILLISECONDS = 200;

const clock = new Worker(new URL("timer-worker.js", import.meta.url));
/** @type {Map<number, () => void>} */
const sleepers = new Map();
let lastSleeper = 0;

clock.onmessage = (/** @type {MessageEvent<number>} */ { data: sleeper }) => {
  sleepers.get(sleeper)?.();
  sleepers.delete(sleeper);
};

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => {
    sleepers.set(++lastSleeper, resolve);
    clock.postMessage([lastSleeper, milliseconds]);
  });
}

/** Bevy runs no system until the last frame that it asked for has come, so a hidden tab is given it late. */
export function keepFramesWhileHidden() {
  const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
  /** @type {Map<number, FrameRequestCallback>} */
  const wanted = new Map();
  const draw = (/** @type {number} */ frame) => {
    const callback = wanted.get(frame);
    cancelAnimationFrame(frame);
    callback?.(performance.now());
  };
  const drawLate = (/** @type {number} */ frame) => sleep(HIDDEN_FRAME_MILLISECONDS).then(() => draw(frame));
  window.requestAnimationFrame = (callback) => {
    const frame = request(() => draw(frame));
    wanted.set(frame, callback);
    if (document.hidden) drawLate(frame);
    return frame;
  };
  window.cancelAnimationFrame = (frame) => {
    wanted.delete(frame);
    cancel(frame);
  };
  document.addEventListener("visibilitychange", () => [...wanted.keys()].forEach(drawLate));
}
