// One lane's run through one scene, and the span that is timed.

import type { Device } from "../device.js";
import type { Lane } from "../lanes/lane.js";

export const LEAST_FRAMES = 3;
/** A frame's last microtask may be queued by another. */
const MICROTASK_TURNS = 4;

/** How much to measure: so many frames, or as many as fit the budget. */
export interface Effort {
  frames: number;
  budgetMs: number;
}

export class Run {
  /** The number of frames drawn, which is the number of the next. */
  drawn = 0;
  /** The time of each frame, the first included. */
  readonly totalMs: number[] = [];
  /** The part of each that passed before the flush. */
  readonly mainMs: number[] = [];
  /** What its timers took ahead of each. */
  readonly betweenMs: number[] = [];
  spentMs = 0;
  /** Those of its visible canvases. */
  devices?: Device[];
  private simulated = 0;

  constructor(
    readonly renderer: string,
    readonly lane: Lane,
  ) {}

  /** Has at least so many frames ready to draw. */
  prepare(count: number): void {
    while (this.simulated < this.drawn + count) this.lane.contender.simulate(this.simulated++);
  }

  draw(): void | Promise<void> {
    this.drawn++;
    return this.lane.contender.draw();
  }

  /** Draws the next frame to its last pixel. */
  async step(timed: boolean): Promise<void> {
    this.prepare(1);
    const start = performance.now();
    await this.draw();
    // The drop-in makes its draws in a microtask.
    for (let turn = 0; turn < MICROTASK_TURNS; turn++) await Promise.resolve();
    const issued = performance.now();
    for (const device of (this.devices ??= this.lane.devices())) await device.flush();
    const total = performance.now() - start;
    const betweenMs = this.lane.takeTimerMs();
    // A slow first frame must not leave a renderer with only cold ones to show.
    if (this.drawn > 1) this.spentMs += total;
    if (timed) {
      this.totalMs.push(total);
      this.betweenMs.push(betweenMs);
      this.mainMs.push(issued - start);
    }
  }
}
