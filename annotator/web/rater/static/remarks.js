// What a rater may add to an item besides scores.

import { button, h } from "./dom.js";

/** @import {Answer, Edit} from "./types.js" */

// The server takes no more.
export const MAX_TEXT = 10_000;

export class Remarks {
  note = h("textarea", { rows: 1, maxlength: MAX_TEXT, dir: "auto", "aria-label": "Note" });
  #quotation = h("q", { dir: "auto" });
  #quoted;
  #flag;
  #recognised;

  /**
   * @param {(command: string) => void} run
   * @param {(edit: Edit) => void} edit
   */
  constructor(run, edit) {
    const tool = (/** @type {string[]} */ [label, command, key]) =>
      button(label, () => run(command), { key, kind: "quiet" });
    const quote = tool(["Quote", "quote", "Q"]);
    // Pressing a button would otherwise drop the selection that it is meant to quote.
    quote.addEventListener("pointerdown", (event) => event.preventDefault());
    this.#flag = tool(["Flag for the lead", "flag", "F"]);
    this.#recognised = tool(["I recognised the chatbot", "recognised", "R"]);
    const remove = tool(["Remove quotation", "unquote", ""]);
    this.#quoted = h("div", { class: "quoted" }, this.#quotation, remove);
    this.note.placeholder = "Add a note";
    this.note.addEventListener("input", () => edit({ field: "note", value: this.note.value }));
    const hints = [h("kbd", { class: "enter" }, "N"), h("kbd", { class: "leave" }, "Esc")];
    const tools = [quote, this.#flag, this.#recognised, tool(["Skip", "skip", "S"])];
    this.element = h(
      "div",
      { class: "remarks" },
      this.#quoted,
      h("div", { class: "note" }, this.note, ...hints),
      h("div", { class: "tools" }, ...tools),
    );
  }

  /** @param {Answer} answer */
  show({ note, quotation, flagged, recognised }) {
    if (this.note.value !== note) this.note.value = note;
    this.#quotation.textContent = quotation;
    this.#quoted.hidden = !quotation;
    this.#flag.setAttribute("aria-pressed", String(flagged));
    this.#recognised.setAttribute("aria-pressed", String(recognised));
  }
}
