// What the program's frames really take without us. They are timed after a look that promises a
// gain, from the first draw to the last pixel, with the browser's own members in place.

import { yieldToAudit } from "../calibration.js";
import type { Context } from "../record/state.js";
import type { Session } from "../session.js";
import { finish, newSpare } from "./spare.js";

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
    /** It is told of Infinity if the canvas cannot be timed. */
    private readonly listener: (milliseconds: number) => void,
  ) {}

  beginFrame(): void {
    this.spare ??= newSpare(this.session, false);
    [this.isInFrame, this.start] = [true, performance.now()];
  }

  endFrame(): void {
    if (!this.isInFrame) return;
    this.isInFrame = false;
    if (!yieldToAudit()) return;
    try {
      finish(this.spare!, this.session.real);
    } catch {
      return this.listener(Infinity);
    }
    this.leastMs = Math.min(this.leastMs, performance.now() - this.start);
    if (++this.frames === FRAMES) this.listener(this.leastMs);
  }

  abandon(): void {
    this.isInFrame = false;
    if (this.spare) this.spare.canvas.width = 0;
  }
}
