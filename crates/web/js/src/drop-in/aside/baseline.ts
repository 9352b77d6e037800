// What the program's frames really take without us. They are timed after a look that promises a
// gain, from the first draw to the last pixel, with the browser's own members in place.

import type { Context } from "../record/state.js";
import type { Session } from "../session.js";
import { finish, newSpare } from "./spare.js";
import { endTurn, takeTurn } from "./turns.js";

/** The quicker counts, as a pause only ever adds time. */
const FRAMES = 2;

export class Baseline {
  isInFrame = false;
  private spare: Context | undefined;
  private start = 0;
  private frames = 0;
  private leastMs = Infinity;

  constructor(
    private readonly session: Session,
    /** It is told of Infinity if the canvas cannot be read, or the clock is too coarse. */
    private readonly listener: (milliseconds: number) => void,
  ) {}

  beginFrame(): void {
    [this.isInFrame, this.start] = [true, performance.now()];
  }

  endFrame(): void {
    if (!this.isInFrame) return;
    this.isInFrame = false;
    if (!takeTurn(this)) return;
    const drawn = performance.now();
    try {
      // The time that it takes to make is left out.
      this.spare ??= newSpare(this.session, false);
      this.start += performance.now() - drawn;
      finish(this.spare, this.session.real);
    } catch {
      return this.listener(Infinity);
    }
    this.leastMs = Math.min(this.leastMs, performance.now() - this.start);
    if (++this.frames === FRAMES) this.listener(this.leastMs || Infinity);
  }

  abandon(): void {
    this.isInFrame = false;
    endTurn(this);
    if (this.spare) this.spare.canvas.width = 0;
  }
}
