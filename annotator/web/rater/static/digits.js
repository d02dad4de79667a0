// Turning typed digits into a score on a scale of any length.

/** @import {Dimension} from "./types.js" */

/**
 * On a scale within 0 to 10 every key is a whole score. On a longer one the keys add up, and the
 * score is final once no further digit could follow.
 * @param {Dimension} dimension
 * @param {string} before What was already typed on this scale.
 * @param {string} key
 * @returns {{score: number | null, typed: string} | null} Null if the key fits nothing; `typed` is
 *   empty when the score is final.
 */
export function readDigit(dimension, before, key) {
  const points = pointsOf(dimension);
  if (takesOneKey(dimension)) {
    const score = key === "0" && dimension.min > 0 ? 10 : Number(key);
    return points.includes(score) ? { score, typed: "" } : null;
  }
  const typed = before + key;
  const fitting = points.map(String).filter((point) => point.startsWith(typed));
  if (!fitting.length) return null;
  return {
    score: fitting.includes(typed) ? Number(typed) : null,
    typed: fitting.every((point) => point === typed) ? "" : typed,
  };
}

/**
 * What a rater could not guess about typing a score on this scale.
 * @param {Dimension} dimension
 */
export function typingTip(dimension) {
  if (!takesOneKey(dimension)) return "Type the number";
  if (dimension.max < 10) return "";
  return `Type ${dimension.min > 0 ? "0" : "+"} for 10`;
}

/** @param {Dimension} dimension */
function takesOneKey({ min, max }) {
  return min >= 0 && max <= 10;
}

/** @param {Dimension} dimension */
export function pointsOf({ min, max }) {
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}
