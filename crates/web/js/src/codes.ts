// The numbers on a tape, which the Rust half reads. Each list is in the order of its codes.

export const BLENDS = [
  "source-over",
  "lighter",
  "multiply",
  "screen",
  "source-atop",
  "destination-out",
  "destination-in",
] as const;
export const CAPS = ["butt", "round", "square"] as const;
export const JOINS = ["miter", "round", "bevel"] as const;
export const QUALITIES = ["low", "medium", "high"] as const;
export const STRATEGIES = ["auto", "direct", "bake"] as const;

export const STATS = [
  "culled",
  "direct",
  "copied",
  "rasterized",
  "unchanged",
  "baked",
  "evicted",
  "calls",
  "skipped",
  "pixels",
  "cacheBytes",
] as const;
export const KINDS = [
  "aligned-sprite",
  "fractional-sprite",
  "scaled-sprite",
  "mirrored-sprite",
  "rotated-sprite",
  "rect",
  "circle",
  "path",
  "text",
  "group",
  "layer",
] as const;
export const REASONS = [
  "cached",
  "baked",
  "rasterized",
  "cheap",
  "unseen",
  "not-yet-repaid",
  "deferred",
  "no-room",
  "blends-with-backdrop",
  "strategy-direct",
  "inside-bake",
  "parts-repeat-better",
  "unknown",
] as const;
export const PRICES = [
  "clear",
  "copy",
  "fade",
  "scaled",
  "mirrored",
  "rotated",
  "recolor",
  "rect",
  "circle",
  "path",
  "shaded",
  "upload",
  "layer",
  "bake",
  "software_circle",
] as const;

/** The code of `word`, or -1. */
export function codeOf(words: readonly string[], word: string): number {
  return words.indexOf(word);
}
