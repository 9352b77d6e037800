// Timing frame by frame. Every lane draws a frame before any draws the next, so that a slow spell
// of the machine falls on both sides of each ratio.

import { progress } from "harness";

import { type Effort, LEAST_FRAMES, type Run } from "./run.js";

/** The first warm frame. `xtask/src/bench/results.rs` has the same. */
const WARM = 24;
const LEAST_WARM_FRAMES = 24;
/** After so many budgets a scene ends, warm or not: some take seconds a frame. */
const MOST_BUDGETS = 5;
const REPORT_MS = 1000;

export async function frameByFrame(scene: string, runs: Run[], { frames, budgetMs }: Effort): Promise<void> {
  let reported = -Infinity;
  for (let frame = 0; frame < frames && !isSpent(runs, frame, budgetMs); frame++) {
    if (performance.now() - reported > REPORT_MS) {
      await progress(`${scene}: frame ${frame}`);
      reported = performance.now();
    }
    for (const run of inTurn(runs, frame)) {
      await nextTask();
      await run.step(true);
    }
  }
}

/** The slowest lane decides for all, so that every frame has its pairs. */
function isSpent(runs: Run[], drawn: number, budgetMs: number): boolean {
  const budgets = Math.max(...runs.map((run) => run.spentMs)) / budgetMs;
  return (drawn >= WARM + LEAST_WARM_FRAMES && budgets > 1) || (drawn >= LEAST_FRAMES && budgets > MOST_BUDGETS);
}

/**
 * A row of a balanced Latin square: each lane takes each place, and follows each other lane, equally
 * often. Under a plain rotation it would always inherit the same lane's garbage and cold caches.
 */
function inTurn(runs: Run[], frame: number): Run[] {
  const count = runs.length;
  const order = runs.map((_, place) => runs[(frame + (place % 2 ? (place + 1) / 2 : count - place / 2)) % count]!);
  return Math.floor(frame / count) % 2 ? order.toReversed() : order;
}

const channel = new MessageChannel();
channel.port1.start();

/** A timer would idle for 4 ms, which is longer than many frames. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.addEventListener("message", resolve, { once: true });
    channel.port2.postMessage(null);
  });
}
