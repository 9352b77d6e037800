// The two ways of timing: frame by frame, and under the browser's own frame loop.

import { finish, progress } from "harness";

import type { Contender } from "./contenders.js";
import { type Device, deviceOf } from "./device.js";

/** Contenders take turns, so that a slow spell of the machine falls on all of them. */
const ROUNDS = 8;
const LOOP_ROUNDS = 2;
const LEAST_FRAMES = 3;
/** The frames that a loop can show in a millisecond, at 60 a second. */
const REFRESH_RATE = 0.06;

/** How much to measure: so many frames of each contender, or as many as fit its budget. */
export interface Effort {
  frames: number;
  budgetMs: number;
}

/** One contender's run through one scene. */
export class Run {
  /** The number of frames drawn, which is the number of the next. */
  drawn = 0;
  /** The time of each frame, the first included. */
  readonly totalMs: number[] = [];
  /** The part of each that passed before the flush. */
  readonly mainMs: number[] = [];
  spentMs = 0;
  device?: Device;
  private simulated = 0;

  constructor(
    readonly renderer: string,
    readonly contender: Contender,
  ) {}

  /** Has at least so many frames ready to draw. */
  prepare(count: number): void {
    while (this.simulated < this.drawn + count) this.contender.simulate(this.simulated++);
  }

  draw(): void {
    this.contender.draw();
    this.drawn++;
  }

  /** Draws the next frame to its last pixel. */
  async step(timed: boolean): Promise<void> {
    this.prepare(1);
    const start = performance.now();
    this.draw();
    const issued = performance.now();
    const pending = (this.device ??= deviceOf(this.contender.canvas)).flush();
    if (pending) await pending;
    const total = performance.now() - start;
    // A slow first frame must not leave a renderer with only cold ones to show.
    if (this.drawn > 1) this.spentMs += total;
    if (timed) {
      this.totalMs.push(total);
      this.mainMs.push(issued - start);
    }
  }
}

export async function frameByFrame(scene: string, runs: Run[], { frames, budgetMs }: Effort): Promise<void> {
  for (let round = 1; round <= ROUNDS; round++) {
    const share = round / ROUNDS;
    for (const turn of runs.keys()) {
      const run = runs[(turn + round) % runs.length]!;
      await progress(`${scene}: round ${round} of ${ROUNDS}, ${run.renderer}`);
      const due = (): boolean => run.drawn < LEAST_FRAMES * share || run.spentMs < budgetMs * share;
      while (run.drawn < frames * share && due()) await run.step(true);
    }
  }
}

/** Times the first frame, warms up at full speed, then takes the intervals between callbacks. */
export async function underFrameLoop(scene: string, runs: Run[], effort: Effort, slowdown: number): Promise<void> {
  const turnMs = effort.budgetMs / LOOP_ROUNDS;
  const turnFrames = Math.max(LEAST_FRAMES, Math.min(effort.frames / LOOP_ROUNDS, turnMs * REFRESH_RATE));
  for (const run of runs) {
    run.prepare(1);
    await slowed(slowdown, () => run.step(true));
    while (run.drawn < effort.frames / 2 && run.spentMs < turnMs) await run.step(false);
  }
  for (let round = 1; round <= LOOP_ROUNDS; round++) {
    for (const run of runs) {
      await progress(`${scene}: round ${round} of ${LOOP_ROUNDS}, ${run.renderer}`);
      run.prepare(turnFrames + 2);
      document.body.replaceChildren(run.contender.canvas);
      // Putting the canvas on the page costs the first frame more than any other.
      await nextFrame();
      run.draw();
      await nextFrame();
      await slowed(slowdown, async () => {
        const start = await nextFrame();
        for (let count = 0, last = start; count < turnFrames; count++) {
          if (count >= LEAST_FRAMES && last - start > turnMs) break;
          run.draw();
          const now = await nextFrame();
          run.totalMs.push(now - last);
          last = now;
        }
      });
    }
  }
  document.body.replaceChildren();
}

function nextFrame(): Promise<number> {
  return new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
}

/** Only the xtask can slow the page. It reads the request as a result, and calls `resume`. */
async function slowed(slowdown: number, work: () => Promise<void>): Promise<void> {
  await requestSlowdown(slowdown);
  await work();
  await requestSlowdown(1);
}

function requestSlowdown(slowdown: number): Promise<void> {
  return new Promise((resume) => {
    Object.assign(globalThis, { resume });
    void finish({ slowdown });
  });
}
