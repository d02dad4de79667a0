// The rating form: transcript and remarks on the left, scales on the right.

import { button, h, say } from "./dom.js";
import { feedbackPanel } from "./feedback.js";
import { MAX_TEXT, Remarks } from "./remarks.js";
import { Scoring } from "./scoring.js";
import { TranscriptView } from "./transcript.js";

/** @import {Dialogs} from "./dialogs.js" */
/** @import {Edit, Sheet} from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(edit: Edit) => void} edit
 * @property {() => void} next
 * @property {() => void} back
 * @property {() => void} skip
 * @property {() => void} moved
 */

export class Form {
  /** @type {Sheet | null} */
  #sheet = null;
  #transcript = new TranscriptView();
  #title = h("h1", { class: "title", "aria-live": "polite" });
  #listener;
  #dialogs;
  #remarks;

  /**
   * @param {Listener} listener
   * @param {Dialogs} dialogs
   */
  constructor(listener, dialogs) {
    this.#listener = listener;
    this.#dialogs = dialogs;
    const run = (/** @type {string} */ command) => this.run(command);
    this.#remarks = new Remarks(run, listener.edit);
    this.scoring = new Scoring(run, listener.edit, listener.moved);
    this.scoring.element.prepend(this.#title);
    this.reading = h("div", { class: "reading" }, this.#transcript.element, this.#remarks.element);
    this.element = h("div", { class: "form" }, this.reading, this.scoring.element);
    this.element.dataset.testid = "rating-form";
  }

  /**
   * Call it once the form is in the page. Showing the same item again keeps scroll and focus.
   * @param {Sheet} sheet
   */
  show(sheet) {
    const before = this.#sheet;
    this.#sheet = sheet;
    this.scoring.show(sheet);
    this.#remarks.show(sheet.answer);
    if (before && viewOf(before) === viewOf(sheet)) return;
    this.#dialogs.close();
    this.#remarks.element.hidden = sheet.practice || sheet.unrated;
    this.element.dataset.turn = String(sheet.turn);
    this.element.classList.toggle("whole", sheet.turn === 0);
    say(this.#title, titleOf(sheet));
    if (sheet.unrated) this.#transcript.cover(this.#unratedNotice());
    else this.#transcript.show(sheet);
    if (sheet.feedback) this.#transcript.append(feedbackPanel(sheet.feedback, sheet.dimensions));
    this.scoring.moveTo();
  }

  hide() {
    if (this.#sheet) this.#dialogs.close();
    this.#sheet = null;
  }

  /** Give the keys back to the scales. */
  refocus() {
    if (this.#sheet) this.scoring.moveTo(this.scoring.row);
  }

  /** @param {string} command */
  run(command) {
    const sheet = this.#sheet;
    if (!sheet) return;
    /** @type {Record<string, () => unknown>} */
    const moves = {
      next: () => this.scoring.insist() && this.#listener.next(),
      back: () => sheet.canGoBack && this.#listener.back(),
      "read-on": () => this.#transcript.scroll(1),
      "read-back": () => this.#transcript.scroll(-1),
    };
    /** @type {Record<string, () => unknown>} */
    const remarks = {
      note: () => this.#remarks.note.focus(),
      quote: () => this.#quote(),
      unquote: () => this.#remark({ field: "quotation", value: "" }),
      flag: () => this.#remark({ field: "flagged", value: !sheet.answer.flagged }),
      recognised: () => this.#remark({ field: "recognised", value: !sheet.answer.recognised }),
      skip: () => this.#listener.skip(),
    };
    const action = moves[command] ?? (this.#remarks.element.hidden ? null : remarks[command]);
    if (action) action();
    else this.scoring.run(command);
  }

  /** @param {Edit} edit */
  #remark(edit) {
    this.#listener.edit(edit);
    this.refocus();
  }

  #quote() {
    const quote = (/** @type {string} */ words) =>
      this.#remark({ field: "quotation", value: words.slice(0, MAX_TEXT) });
    const selected = this.#transcript.selection();
    if (selected) quote(selected);
    else this.#dialogs.quote(this.#transcript.sentences(), quote);
    getSelection()?.removeAllRanges();
  }

  #unratedNotice() {
    const undo = () => this.#listener.edit({ field: "skipped", value: null });
    const words = h("p", {}, "You left this one unrated, so it is hidden.");
    return h("div", { class: "unrated" }, words, button("Show it and rate it", undo));
  }
}

/** @param {Sheet} sheet */
function viewOf({ token, turn, unrated, feedback }) {
  return [token, turn, unrated, feedback !== null].join();
}

/**
 * No turn count: a conversation of one turn would stand out as seeded before it was scored.
 * @param {Sheet} sheet
 */
function titleOf({ turn, alone }) {
  if (turn === 0) return "Score the conversation as a whole";
  return alone ? "Score this exchange" : `Score turn ${turn}`;
}
