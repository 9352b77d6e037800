// The times and the ratio above two sides.

import { element } from "./dom.js";

/** The frames that a figure is the median of. */
export const SAMPLES = 31;
/** Twin lanes of the benchmark agree within this, so a ratio that is nearer to 1 says nothing. */
const NOISE = 0.05;

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function showTime(id: string, ms: number | undefined): void {
  element(id).textContent = ms === undefined ? "" : `${ms.toFixed(1)} ms`;
}

export function showSpeedup(ratio = NaN): void {
  const badge = element("speedup");
  const verdict = ratio > 1 + NOISE ? "faster" : ratio < 1 - NOISE ? "slower" : "level";
  badge.dataset["verdict"] = verdict;
  badge.textContent = ratio > 0 && ratio < Infinity ? `${ratio.toFixed(ratio < 2 ? 2 : 1)}× as fast` : "";
}
