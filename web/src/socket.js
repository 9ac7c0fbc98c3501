// One WebSocket, with its failures in plain words.

const UNREACHED = "it does not answer, or does not admit pages from this site";
const OFFLINE = "this device is offline. Everything but online play still works";
const INSECURE = "a page that came by https:// can reach only a server that has https:// too";

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;

  /**
   * @param {string} url
   * @param {(kind: "open" | "message" | "close", text: string) => void} onEvent A close has its cause, if that is known.
   */
  constructor(url, onEvent) {
    try {
      this.#socket = new WebSocket(url);
    } catch {
      onEvent("close", location.protocol === "https:" ? INSECURE : UNREACHED);
      return;
    }
    let cause = UNREACHED;
    this.#socket.onopen = () => {
      cause = "";
      onEvent("open", "");
    };
    this.#socket.onmessage = ({ data }) => typeof data === "string" && onEvent("message", data);
    this.#socket.onclose = () => onEvent("close", navigator.onLine ? cause : OFFLINE);
  }

  /** @param {string} text */
  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** No event follows. */
  close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}
