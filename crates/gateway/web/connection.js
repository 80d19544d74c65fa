// The socket. It comes back by itself when it is lost, but not when the server has said goodbye.

/** @import {Message} from "./protocol.js" */
/** @typedef {"connecting" | "open" | "lost" | "ended"} State */

const PING_MS = 20_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;

export class Connection {
  /** @type {State} */
  state = "connecting";
  /** When the server was last heard. */
  heardAt = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #isOwedAnswer = false;
  #listener;

  /** @param {{hear: (batch: Message[]) => void, change: (state: State) => void}} listener */
  constructor(listener) {
    this.#listener = listener;
    const hurry = () => this.state === "lost" && !document.hidden && !this.#socket && this.open();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  open() {
    this.#drop();
    if (this.state === "ended") this.#become("connecting");
    const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")), "v1.runehold");
    socket.onopen = () => {
      this.#isOwedAnswer = false;
      this.#become("open");
    };
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#watch();
  }

  /** @param {object} request */
  send(request) {
    if (this.state === "open") this.#socket?.send(JSON.stringify(request));
  }

  /**
   * @param {string} name
   * @param {unknown} [data]
   */
  sendData(name, data) {
    this.send({ type: "data", package: name, data });
  }

  /** @param {Message[]} batch */
  #hear(batch) {
    this.#isOwedAnswer = false;
    this.#retryMs = FIRST_RETRY_MS;
    this.heardAt = Date.now();
    this.#listener.hear(batch);
    // A close code would not do: a proxy that is going down may send a normal one.
    if (batch.some((message) => message.body === "data" && message.package === "Core.Goodbye")) {
      this.#drop();
      this.#become("ended");
    }
  }

  /** Keeps proxies from dropping a quiet socket, and finds out one that has died without closing. */
  #watch() {
    this.#timer = setTimeout(() => {
      if (this.#isOwedAnswer || this.state !== "open") return this.#lose();
      this.#isOwedAnswer = true;
      this.sendData("Core.Ping");
      this.#watch();
    }, PING_MS);
  }

  #lose() {
    this.#drop();
    // At random, or everyone would come back at the same moment.
    this.#timer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#become("lost");
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  /** @param {State} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#listener.change(state);
  }
}
