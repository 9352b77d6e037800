import { KINDS, REASONS, STATS } from "./codes.js";

/** What one frame took. `passed` counts the draws that went straight to the browser. */
export type Stats = Record<(typeof STATS)[number] | "passed", number>;

/** What became of the things of one kind that shared a reason. */
export interface Decision {
  kind: (typeof KINDS)[number] | "other";
  reason: (typeof REASONS)[number] | "other";
  count: number;
  pixels: number;
  /** Their predicted cost as drawn, in microseconds. */
  costUs: number;
  /** The same, if they were not baked. */
  directUs: number;
  /** The size of their bakes. */
  bytes: number;
}

/** How the last frame was drawn, and why. `String(explanation)` is a table. */
export interface Explanation {
  /** The planned draws, dearest first. */
  rows: Decision[];
  /** The draws that went straight to the browser, most numerous first. */
  passed: { cause: string; count: number }[];
  /** What would make it quicker. */
  advice: string[];
  toString(): string;
}

export function noStats(): Stats {
  return Object.fromEntries([...STATS, "passed"].map((name) => [name, 0])) as Stats;
}

export function addStats(stats: Stats, numbers: Float64Array): Stats {
  if (numbers.length > 0) stats.cacheBytes = 0;
  numbers.forEach((count, index) => (stats[STATS[index]] += count));
  return stats;
}

export function explanation(
  numbers: Float64Array,
  passed: Explanation["passed"] = [],
  advice: string[] = [],
): Explanation {
  const rows: Decision[] = [];
  for (let at = 0; at < numbers.length; at += 7) {
    const [kind, reason, count, pixels, costUs, directUs, bytes] = numbers.subarray(at, at + 7);
    rows.push({
      kind: KINDS[kind] ?? "other",
      reason: REASONS[reason] ?? "other",
      count,
      pixels,
      costUs,
      directUs,
      bytes,
    });
  }
  const table = (): string =>
    [
      line("kind", ["count", "cost us", "direct us", "bytes"], "why"),
      ...rows.map((row) =>
        line(row.kind, [row.count, row.costUs.toFixed(1), row.directUs.toFixed(1), row.bytes], row.reason),
      ),
      ...passed.map(({ cause, count }) => line("passed through", [count, "", "", ""], cause)),
      ...advice,
    ].join("\n");
  return Object.defineProperty({ rows, passed, advice }, "toString", { value: table });
}

function line(kind: string, figures: (string | number)[], why: string): string {
  return `${kind.padEnd(18)}${figures.map((figure) => String(figure).padStart(10)).join("")}  ${why}`;
}
