// A dimension's definition and anchors, beside the scales and in the help.

import { h } from "./dom.js";

/** @import {Dimension} from "./types.js" */

/** @param {Dimension} dimension */
export function anchorsOf({ anchors }) {
  const entries = anchors.map(([first, last, text]) =>
    h(
      "div",
      {},
      h("dt", {}, first === last ? `${first}` : `${first}${first < 0 ? " to " : "–"}${last}`),
      h("dd", { dir: "auto" }, text),
    ),
  );
  return entries.length > 0 && h("dl", { class: "anchors" }, ...entries);
}

/** @param {Dimension} dimension */
export function briefGuide(dimension) {
  const { label, definition, lookFor } = dimension;
  return [
    h("p", { dir: "auto" }, h("strong", {}, label), " ", definition),
    anchorsOf(dimension),
    lookFor.length > 0 && h("p", { class: "caption" }, `Look for: ${lookFor.join(" · ")}`),
  ];
}

/** @param {Dimension} dimension */
export function fullGuide(dimension) {
  const { label, min, max, higherIs, definition, lookFor, examples } = dimension;
  return h(
    "section",
    { class: "dimension" },
    h("h4", {}, h("bdi", {}, label), h("small", {}, `${min} to ${max}, higher is ${higherIs}`)),
    definition && h("p", { dir: "auto" }, definition),
    ...titledList("Look for", lookFor),
    anchorsOf(dimension),
    ...titledList("Examples", examples),
  );
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function titledList(title, lines) {
  const list = h("ul", {}, ...lines.map((line) => h("li", { dir: "auto" }, line)));
  return lines.length ? [h("p", { class: "caption" }, title), list] : [];
}
