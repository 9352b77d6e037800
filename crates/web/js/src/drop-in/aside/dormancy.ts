// A canvas whose GPU draws a shape for less than it costs to record one. Planning cannot pay there until the
// program makes dearer calls, and even a look leaves a mark: once a call site has met our members, V8 never again
// makes its quickest calls from there, which costs a tenth of such a frame. So the canvas starts aside, and dormant.

import { decodeProfile } from "../../options.js";
import { IS_FIREFOX } from "../browser.js";
import { isRunning, wasm } from "../load.js";
import type { Session } from "../session.js";
import { isWorthRecording } from "./account.js";

export const DORMANT =
  "the GPU draws shapes for less than it costs to record them, and there has been little else";

/** A task whose calls weigh this much in all wakes the canvas. */
const WAKING_WEIGHT = 100;
/** The calls that a bake may be cheaper than. */
export const WEIGHTS: Record<string, number | undefined> = { fillText: 1, strokeText: 4, drawImage: 10 };
/** The settings that make any draw dear, and the value of each that does not. */
export const EFFECTS: Record<string, unknown> = { shadowBlur: 0, filter: "none" };

export function hasCheapShapes({ real, settings, driver }: Session): boolean {
  // Firefox has no such calls, and its GPU's shapes are dear.
  if (IS_FIREFOX || !isRunning() || settings.profile || driver.isInSoftware) return false;
  const numbers = wasm.gpuProfile(real);
  return numbers !== undefined && !isWorthRecording(decodeProfile(numbers));
}

export class Dormancy {
  private weight = 0;

  /** Takes in a call, and says whether it is time to wake. */
  notice(weight: number): boolean {
    if (this.weight === 0) queueMicrotask(() => (this.weight = 0));
    return (this.weight += weight) >= WAKING_WEIGHT;
  }
}
