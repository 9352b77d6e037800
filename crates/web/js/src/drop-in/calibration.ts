// The browser's costs are timed a step at a time, between frames.

import { breakDown, isRunning, wasm } from "./load.js";

/** Longer than a frame, so that none bears two steps. */
const GAP_MS = 25;
/** Steps are spaced to take this share of the program's own drawing, at 60 frames a second. */
const SHARE = 0.03;
const [FRAME_MS, LONGEST_GAP_MS] = [16.7, 1000];
/** The first few are waited for, and follow each other at once while they take less than this in all. */
const BURST_MS = 0.3;

/** An audit takes a step in each frame, and is over if none has come for this long. */
const AUDIT_MS = 100;

let roughly: Promise<void> | undefined;

/** When the last step was taken, and when an audit last asked for the frames. */
let [steppedAt, auditedAt] = [-Infinity, -Infinity];
/** Whether a step has been taken since an audit last asked. */
let hasStepped = false;
/** The price of the dearest frame so far. Until there is one, steps delay nothing. */
let dearestMs = 0;
let stepMs = 0;
/** The next step, while it waits for its share. */
let paced: ReturnType<typeof setTimeout> | undefined;

/** Takes in the nanoseconds that one of the program's frames is priced at. */
export function paceCalibration(plainNs: number): void {
  if (!(plainNs / 1e6 > dearestMs * 1.5)) return;
  dearestMs = plainNs / 1e6;
  if (paced !== undefined) schedule();
}

/** For after frames that were not the program's. */
export function forgetPace(): void {
  dearestMs = 0;
}

/** Holds calibration back for a while. Says whether an audit may read back in this frame. */
export function yieldToAudit(): boolean {
  const now = (auditedAt = performance.now());
  const isFree = !hasStepped || now - steppedAt > AUDIT_MS;
  hasStepped = false;
  return isFree;
}

/** Makes the timings that are due. It resolves once they have shown who draws each kind of canvas. */
export function keepCalibrating(): Promise<void> | undefined {
  if (!isRunning() || !wasm.isCalibrating()) return roughly;
  // A new kind of canvas does not wait its turn.
  if (roughly && (paced === undefined || !wasm.isInTheDark())) return roughly;
  clearTimeout(paced);
  paced = undefined;
  return (roughly = new Promise((resolve) => setTimeout(step, 0, resolve)));
}

function schedule(): void {
  const gap = dearestMs === 0 ? 0 : Math.min((stepMs / (dearestMs * SHARE)) * FRAME_MS, LONGEST_GAP_MS);
  clearTimeout(paced);
  paced = setTimeout(step, Math.max(steppedAt + gap - performance.now(), GAP_MS));
}

/** It is given `resolve` while some kind of canvas is not known even roughly. */
function step(resolve?: () => void): void {
  const start = performance.now();
  if (start - auditedAt < AUDIT_MS && !wasm.isInTheDark()) {
    resolve?.();
    return schedule();
  }
  [steppedAt, hasStepped, paced] = [start, true, undefined];
  try {
    // A hidden page has no frames to spoil, and slow timers.
    do wasm.calibrate();
    while (wasm.isInTheDark() && (performance.now() - start < BURST_MS || globalThis.document?.hidden));
  } catch (error) {
    breakDown(error);
  }
  stepMs = performance.now() - start;
  if (isRunning() && wasm.isInTheDark()) return void setTimeout(step, GAP_MS, resolve);
  resolve?.();
  if (isRunning() && wasm.isCalibrating()) schedule();
  else roughly = undefined;
}
