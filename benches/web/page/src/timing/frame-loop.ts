// Timing under the browser's own frame loop, with its main thread slowed.

import { finish, progress } from "harness";

import { type Effort, LEAST_FRAMES, type Run } from "./run.js";

const LOOP_ROUNDS = 2;
/** The frames that a loop can show in a millisecond, at 60 a second. */
const REFRESH_RATE = 0.06;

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
      run.lane.show();
      // Putting the canvas on the page costs the first frame more than any other.
      await nextFrame();
      void run.draw();
      await nextFrame();
      await slowed(slowdown, async () => {
        const start = await nextFrame();
        for (let count = 0, last = start; count < turnFrames; count++) {
          if (count >= LEAST_FRAMES && last - start > turnMs) break;
          void run.draw();
          const now = await nextFrame();
          run.totalMs.push(now - last);
          last = now;
        }
      });
      run.lane.hide();
    }
  }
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
