// What a worker's module calls to reach the page.

/** @typedef {{ message: Uint8Array, isLast: boolean } | { fault: string }} Reply */

/**
 * @param {Uint8Array} message
 * @param {boolean} isLast
 */
export function reply(message, isLast) {
  postMessage({ message, isLast }, { transfer: [message.buffer] });
}

/** @param {string} fault */
export function fail(fault) {
  postMessage({ fault });
}

const { port1: sender, port2: receiver } = new MessageChannel();

/** Lets the event loop turn. A timer would do so too, but takes 4 ms at the least. */
export function nextTask() {
  return new Promise((resolve) => {
    receiver.onmessage = resolve;
    sender.postMessage(null);
  });
}
