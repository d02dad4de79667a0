// What the page says when there is no form to show.

import { counted } from "./dom.js";

/** @import {Trouble} from "./api.js" */
/** @import {Work} from "./types.js" */
/** @typedef {[title: string, ...lines: string[]]} Message */

/** @type {Record<string, string>} */
export const OUTCOMES = {
  held:
    "Your latest scores arrived after your link, the round or that item had been closed. " +
    "They have been kept for the study lead, who decides whether to count them.",
  stale: "A newer answer of yours, from another window or device, was kept in place of one here.",
  refused: "The study could not accept one of your changes. The page now shows what it holds.",
};

/**
 * For a browser that may no longer rate as this person.
 * @param {Trouble | null} trouble
 * @param {number} unsent
 * @returns {Message | null}
 */
export function shutOut(trouble, unsent) {
  const kept = unsent ? ["Your unsent work stays in this browser, and is sent when you do."] : [];
  const reopen = "To carry on, open your own link in this browser again.";
  if (trouble === "conflict") return ["Someone else has signed in here", reopen, ...kept];
  if (trouble === "signed-out") return ["You are signed out", reopen, ...kept];
  if (trouble !== "ended") return null;
  const wait = unsent ? ["Your last scores are still being handed over. Keep this page open."] : [];
  return ["This link has ended", "To carry on, ask the study lead for a new one.", ...wait];
}

/**
 * "Finished" is said only on the server's word, and with nothing unsent or unrated.
 * @param {Work | null} work
 * @param {number} unsent
 * @param {boolean} failing
 * @returns {Message}
 */
export function idle(work, unsent, failing) {
  const watch = "New work will appear here, or the next time you open your link.";
  if (failing && (unsent || !work || work.pending)) {
    return ["Waiting for the study", "It cannot be reached just now. This page keeps trying."];
  }
  if (unsent) return ["Saving your work…", "Please keep this page open a moment."];
  if (!work || work.pending) return ["Loading…"];
  if (!work.queue) return ["Nothing to rate just now", "No round is open for you.", watch];
  if (work.unrated) {
    const rest = `You left ${counted(work.unrated, "item")} unrated. All that you scored is saved.`;
    return ["Nothing more to rate. Thank you.", rest, watch];
  }
  return ["You have finished. Thank you.", "Every score is saved.", watch];
}
