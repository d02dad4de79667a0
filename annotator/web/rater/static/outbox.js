// Changes that the server has not yet acknowledged, kept across reloads and shared between tabs.

/** @import {Change, Edit} from "./types.js" */

export class Outbox {
  /** @type {Map<string, Change>} */
  #pending = new Map();
  /** @type {Set<string>} Changes that the browser would not store. */
  #onlyInMemory = new Set();
  #prefix;
  #offset = 0;
  #lastStamp = 0;

  /**
   * @param {string} owner
   * @param {(added: Change | null) => void} onOtherTab
   */
  constructor(owner, onOtherTab) {
    // A key for each change, so that two tabs never overwrite each other's list.
    this.#prefix = `annotator outbox ${owner} `;
    tryStorage(() => Object.entries(localStorage).forEach(([key, text]) => this.#adopt(key, text)));
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.#prefix)) return;
      if (newValue === null) this.#pending.delete(key.slice(this.#prefix.length));
      onOtherTab(newValue === null ? null : this.#adopt(key, newValue));
    });
  }

  get size() {
    return this.#pending.size;
  }

  /** Whether closing the tab now would lose nothing. */
  get durable() {
    return this.#onlyInMemory.size === 0;
  }

  /** Oldest first. */
  list() {
    return [...this.#pending.values()].sort((a, b) => a.at - b.at);
  }

  /**
   * Changes are stamped with the server's time, carried forward by a stopwatch. The computer's
   * own clock may be wrong or be reset, and is never read.
   * @param {number} serverTime
   */
  setClock(serverTime) {
    this.#offset = serverTime - performance.now();
  }

  /**
   * @param {string} token
   * @param {number} turn
   * @param {Edit} edit
   * @returns {Change}
   */
  add(token, turn, edit) {
    this.#lastStamp = Math.max(this.#lastStamp + 1, Math.floor(this.#offset + performance.now()));
    const change = { ...edit, id: randomId(), token, turn, at: this.#lastStamp };
    const drafts = this.list().filter(
      (each) => each.field === "note" && each.token === token && each.turn === turn,
    );
    this.#pending.set(change.id, change);
    if (!tryStorage(() => localStorage.setItem(this.#prefix + change.id, JSON.stringify(change)))) {
      this.#onlyInMemory.add(change.id);
    }
    if (edit.field === "note") this.remove(drafts);
    return change;
  }

  /** @param {Change[]} changes */
  remove(changes) {
    for (const { id } of changes) {
      this.#pending.delete(id);
      this.#onlyInMemory.delete(id);
      tryStorage(() => localStorage.removeItem(this.#prefix + id));
    }
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #adopt(key, text) {
    if (!key.startsWith(this.#prefix)) return null;
    try {
      /** @type {Change} */
      const change = JSON.parse(text);
      if (this.#prefix + change.id !== key) return null;
      this.#pending.set(change.id, change);
      this.#lastStamp = Math.max(this.#lastStamp, change.at || 0);
      return change;
    } catch {
      return null;
    }
  }
}

/**
 * Storage can be full, or forbidden by a hospital's policy.
 * @param {() => void} use
 */
export function tryStorage(use) {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

// `crypto.randomUUID` is missing on a page served without TLS.
function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
}
