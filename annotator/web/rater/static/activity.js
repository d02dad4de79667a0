// Time spent working, for an item's record and for the break reminder.

// Reading makes no input, so a pause counts for this long. The rest of it is idle.
const PAUSE_SECONDS = 60;
const BREAK_SECONDS = 5 * 60;
const SIGNS_OF_LIFE = ["keydown", "pointerdown", "pointermove", "wheel", "touchmove"];

export class Activity {
  secondsSinceBreak = 0;
  #seconds = 0;
  #last = performance.now();
  #visible = !document.hidden;

  constructor() {
    for (const event of [...SIGNS_OF_LIFE, "visibilitychange"]) {
      addEventListener(event, () => this.#count(), { capture: true, passive: true });
    }
  }

  /** Active seconds since this was last asked. */
  take() {
    this.#count();
    const seconds = Math.round(this.#seconds * 1000) / 1000;
    this.#seconds = 0;
    return seconds;
  }

  #count() {
    const now = performance.now();
    const pause = (now - this.#last) / 1000;
    const active = this.#visible ? Math.min(pause, PAUSE_SECONDS) : 0;
    this.#seconds += active;
    this.secondsSinceBreak = pause >= BREAK_SECONDS ? 0 : this.secondsSinceBreak + active;
    this.#last = now;
    this.#visible = !document.hidden;
  }
}
