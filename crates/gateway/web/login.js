// Gets a player back in after a lost socket. The password lives only in this object, never in storage, and is
// forgotten at a goodbye, a refusal or a long silence.

import { recall, remember } from "./storage.js";

/** After this long the player may have walked away, or be playing somewhere else. */
const TRUST_MS = 10 * 60_000;

export class Login {
  isPlaying = false;
  name = recall("name", "");
  #password = "";
  /** The time until which a new socket may log in by itself. */
  #trustedUntil = 0;

  get canResume() {
    return this.#password !== "" && Date.now() < this.#trustedUntil;
  }

  /** @param {string} secret */
  typed(secret) {
    if (!this.isPlaying) this.#password = secret;
  }

  /** @param {string} name */
  entered(name) {
    // Staff who take over a mob are sent its name, which is no account.
    if (this.isPlaying) return;
    this.isPlaying = true;
    this.name = name;
    this.#trustedUntil = 0;
    remember("name", name);
  }

  /** @param {number} heardAt */
  lost(heardAt) {
    if (this.isPlaying) this.#trustedUntil = heardAt + TRUST_MS;
    this.isPlaying = false;
    if (!this.canResume) this.forget();
  }

  credentials() {
    return { account: this.name, password: this.#password };
  }

  forget() {
    this.isPlaying = false;
    this.#password = "";
    this.#trustedUntil = 0;
  }
}
