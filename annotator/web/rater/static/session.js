// One rater's sitting: what they have, where they are, and what their actions do. It draws nothing.

import { Activity } from "./activity.js";
import { Api, Failure } from "./api.js";
import { OUTCOMES, TAKEN_AWAY } from "./messages.js";
import { Outbox, tryStorage } from "./outbox.js";
import { Practice } from "./practice.js";
import { Queue } from "./queue.js";
import { Sync } from "./sync.js";

/** @import {Edit, Work} from "./types.js" */
/** @import {Background} from "./welcome.js" */

// A note is sent after a pause, or its history would hold every letter.
const NOTE_DELAY_MS = 1500;

/**
 * @typedef {object} View
 * @property {() => void} draw
 * @property {(kind: string, text: string, dismiss?: string) => void} banner
 */

export class Session {
  /** @type {Work | null} */
  work = null;
  /** @type {Practice | null} */
  practice = null;
  queue = new Queue();
  /** Whether Start has been pressed for the work at hand. */
  started = false;
  held = false;
  /** @type {number | null} The scale that was active before a reload. */
  restoredRow = null;
  #activity = new Activity();
  #busy = false;
  /** @type {string | undefined} */
  #agreedTo;
  #api;
  #view;
  #bookmark;

  /**
   * @param {string} owner
   * @param {View} view
   */
  constructor(owner, view) {
    this.#view = view;
    this.#api = new Api(owner);
    this.#bookmark = `annotator place ${owner}`;
    this.outbox = new Outbox(owner, (added) => {
      if (added) this.queue.apply(added);
      else if (this.queue.place) this.sync.recheck();
      else this.sync.refresh();
      // The other tab sends its own changes; this is in case it has been closed.
      if (added) this.sync.send(2 * NOTE_DELAY_MS);
      view.draw();
    });
    this.sync = new Sync(this.#api, this.outbox, {
      place: () => ({ near: this.queue.place?.token ?? null, have: this.queue.tokens }),
      received: (work) => this.#receive(work),
      saved: (outcomes) => this.#saved(outcomes),
      changed: view.draw,
    });
    tryStorage(() => {
      const { place, row } = JSON.parse(sessionStorage.getItem(this.#bookmark) ?? "");
      [this.started, this.queue.place, this.restoredRow] = [true, place, row];
    });
    addEventListener("pagehide", () => this.#recordTime());
    addEventListener("visibilitychange", () => document.hidden && this.#recordTime());
    addEventListener("beforeunload", (event) => this.outbox.durable || event.preventDefault());
    this.sync.refresh();
  }

  get sheet() {
    return this.started ? (this.practice?.sheet ?? this.queue.sheet) : null;
  }

  /** @param {Background} background */
  async start(background) {
    if (!this.work?.consented) {
      const consent = this.work?.briefing.consent;
      await this.#attempt(async () => {
        const work = await this.#api.post("start", { consent, background });
        this.#agreedTo = consent;
        this.#receive(work);
      });
    }
    if (this.work?.consented) {
      this.started = true;
      this.restoredRow = null;
      this.queue.resume();
      this.#activity.take();
      this.#view.banner("item", "");
    }
    this.#view.draw();
  }

  /** @param {Edit} edit */
  edit(edit) {
    const { place } = this.queue;
    if (this.practice) this.practice.edit(edit);
    else if (place) this.queue.apply(this.outbox.add(place.token, place.turn, edit));
    this.sync.send(edit.field === "note" ? NOTE_DELAY_MS : undefined);
    this.#view.draw();
  }

  /** @param {Edit} edit */
  leave(edit) {
    this.edit(edit);
    this.sync.refresh();
    this.next();
  }

  next() {
    if (this.practice) {
      this.#continuePractice(this.practice);
      return;
    }
    this.#recordTime();
    this.queue.advance();
    const { place, runningLow, round } = this.queue;
    if (!place) this.remember(0);
    if (!place || runningLow || !round?.secondsPerAssignment) this.sync.refresh();
    this.#suggestBreak();
    this.#view.banner("item", "");
    this.#view.draw();
  }

  back() {
    this.#recordTime();
    this.queue.goBack();
    this.started = true;
    this.#view.draw();
  }

  /**
   * So that a reload of this tab returns to the very scale.
   * @param {number} row
   */
  remember(row) {
    const bookmark = JSON.stringify({ place: this.queue.place, row });
    tryStorage(() => sessionStorage.setItem(this.#bookmark, bookmark));
  }

  async signOut() {
    if (this.outbox.size) {
      this.#view.banner("problem", "Some work is not saved yet. Sign out once it is.", "OK");
    } else if (await this.#attempt(() => this.#api.post("sign-out"))) {
      tryStorage(() => sessionStorage.removeItem(this.#bookmark));
      location.reload();
    }
  }

  /** @param {Work} work */
  #receive(work) {
    // An answer that set out just before consent was given.
    if (!work.consented && work.briefing.consent === this.#agreedTo) return;
    const before = this.work;
    const { queue: round } = work;
    const { place } = this.queue;
    this.work = work;
    this.held = work.held;
    this.queue.update(round, this.outbox.list());
    // Keys meant for one item or round must never land on another, so the rater presses Start.
    if (!work.consented) this.started = false;
    else if (!this.queue.place && (place || isNewWork(before, work))) {
      this.started = false;
      if (place) this.#view.banner("item", TAKEN_AWAY);
    }
    this.#updatePractice();
    if (this.started && !this.queue.place) {
      this.restoredRow = null;
      this.queue.resume();
      this.#activity.take();
    }
  }

  #updatePractice() {
    const { round } = this.queue;
    if (round && this.practice && (this.practice.feedback || this.#busy)) return;
    const item = round?.practice;
    if (!item) this.practice = null;
    else if (!this.practice?.is(item)) this.practice = new Practice(round, item);
  }

  /** @param {Set<string>} outcomes */
  #saved(outcomes) {
    this.held ||= outcomes.has("held");
    const notable = [...outcomes].filter((outcome) => outcome in OUTCOMES);
    for (const outcome of notable) this.#view.banner(outcome, OUTCOMES[outcome], "OK");
    if (notable.length || !this.queue.place) this.sync.refresh();
  }

  /** @param {Practice} practice */
  async #continuePractice(practice) {
    if (practice.feedback) {
      this.practice = null;
      this.sync.refresh();
    } else {
      await this.#attempt(() => practice.commit(this.#api));
    }
    this.#view.draw();
  }

  /**
   * A request that the rater waits for. If it fails they are told, and can try again.
   * @param {() => Promise<unknown>} request
   */
  async #attempt(request) {
    if (this.#busy) return false;
    this.#busy = true;
    try {
      await request();
      this.#view.banner("problem", "");
      return true;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#view.banner("problem", error.message, "OK");
      this.sync.refresh();
      return false;
    } finally {
      this.#busy = false;
    }
  }

  #recordTime() {
    const value = this.#activity.take();
    const { place, touched } = this.queue;
    const inView = this.started && [null, "unreachable"].includes(this.sync.trouble);
    if (!place || !touched || !value || !inView) return;
    this.outbox.add(place.token, place.turn, { field: "seconds", value });
    this.sync.send();
  }

  #suggestBreak() {
    const minutes = this.work?.briefing.breakMinutes;
    if (!minutes || this.#activity.secondsSinceBreak < minutes * 60) return;
    this.#activity.secondsSinceBreak = 0;
    const text = `You have been rating for ${minutes} minutes. This is a good place for a break.`;
    this.#view.banner("break", text, "Carry on");
  }
}

/**
 * @param {Work | null} before
 * @param {Work} work
 */
function isNewWork(before, work) {
  return before !== null && (before.queue?.round !== work.queue?.round || !before.pending);
}
