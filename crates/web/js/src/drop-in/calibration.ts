// The browser's costs are timed a step at a time, between frames.

import { calibrate, isCalibrating, isInTheDark } from "../wasm/drop_in.js";
import { breakDown, isRunning } from "./load.js";

/** Longer than a frame, so that none bears two steps. */
const GAP_MS = 25;
/** The first few are waited for, and follow each other at once while they take less than this in all. */
const BURST_MS = 0.3;

/** An audit takes a step in each frame, and is over if none has come for this long. */
const AUDIT_MS = 100;

let roughly: Promise<void> | undefined;

/** When the last step was taken, and when an audit last asked for the frames. */
let [steppedAt, auditedAt] = [-Infinity, -Infinity];
/** Whether a step has been taken since an audit last asked. */
let hasStepped = false;

/** Holds calibration back for a while. Says whether an audit may read back in this frame. */
export function yieldToAudit(): boolean {
  const now = (auditedAt = performance.now());
  const isFree = !hasStepped || now - steppedAt > AUDIT_MS;
  hasStepped = false;
  return isFree;
}

/** Makes the timings that are due. It resolves once they have shown who draws each kind of canvas. */
export function keepCalibrating(): Promise<void> | undefined {
  if (roughly || !isRunning() || !isCalibrating()) return roughly;
  return (roughly = new Promise((resolve) => setTimeout(step, 0, resolve)));
}

function step(resolve: () => void): void {
  const start = performance.now();
  if (start - auditedAt < AUDIT_MS && !isInTheDark()) return void setTimeout(step, GAP_MS, resolve);
  [steppedAt, hasStepped] = [start, true];
  try {
    // A hidden page has no frames to spoil, and slow timers.
    do calibrate();
    while (isInTheDark() && (performance.now() - start < BURST_MS || globalThis.document?.hidden));
  } catch (error) {
    breakDown(error);
  }
  if (!isRunning() || !isInTheDark()) resolve();
  if (isRunning() && isCalibrating()) setTimeout(step, GAP_MS, resolve);
  else roughly = undefined;
}
