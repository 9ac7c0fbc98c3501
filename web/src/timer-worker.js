// A browser does not slow the timers of a hidden tab's worker.

addEventListener(
  "message",
  (/** @type {MessageEvent<[number, number]>} */ { data: [sleeper, milliseconds] }) => {
    setTimeout(() => postMessage(sleeper), milliseconds);
  },
);
