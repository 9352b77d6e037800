import { named } from "./codes.js";
import { KINDS, REASONS, ROW, STATS } from "./wasm/layout.js";

/** What one frame took. `passed` counts the draws that could not be planned in full. */
export type Stats = Record<(typeof STATS)[number] | "passed", number>;

export interface SteppedAside {
  /** Why the drop-in let the frame's calls go straight to the browser, if it did. Nothing is then counted. */
  steppedAside?: string;
}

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
export interface Explanation extends SteppedAside {
  /** The planned draws, dearest first. */
  rows: Decision[];
  /** The draws that could not be planned in full, most numerous first. */
  passed: { cause: string; count: number }[];
  /** What would make it quicker. */
  advice: string[];
  toString(): string;
}

const FIGURES = ["count", "pixels", "costUs", "directUs", "bytes"] as const;
const NO_STATS = Object.fromEntries([...STATS, "passed"].map((name) => [name, 0])) as Stats;

export function noStats(): Stats {
  return { ...NO_STATS };
}

export function addStats(stats: Stats, numbers: Float64Array): Stats {
  if (numbers.length > 0) stats.cacheBytes = 0;
  numbers.forEach((count, index) => (stats[STATS[index]] += count));
  return stats;
}

/** Adds up the rows of a frame's parts. */
function rowsOf(parts: readonly Float64Array[]): Decision[] {
  const rows = new Map<string, Decision>();
  for (const numbers of parts) {
    for (let at = 0; at < numbers.length; at += ROW.length) {
      const part = named(ROW, numbers, at);
      const [kind, reason] = [KINDS[part.kind] ?? "other", REASONS[part.reason] ?? "other"];
      const key = `${kind} ${reason}`;
      const row = rows.get(key) ?? { kind, reason, count: 0, pixels: 0, costUs: 0, directUs: 0, bytes: 0 };
      for (const name of FIGURES) row[name] += part[name];
      rows.set(key, row);
    }
  }
  return [...rows.values()].toSorted((one, other) => other.costUs - one.costUs);
}

export function explanation(
  parts: readonly Float64Array[],
  passed: Explanation["passed"] = [],
  advice: string[] = [],
): Explanation {
  const rows = rowsOf(parts);
  const table = (): string =>
    [
      line("kind", ["count", "cost us", "direct us", "bytes"], "why"),
      ...rows.map((row) =>
        line(row.kind, [row.count, row.costUs.toFixed(1), row.directUs.toFixed(1), row.bytes], row.reason),
      ),
      ...passed.map(({ cause, count }) => line("not planned", [count, "", "", ""], cause)),
      ...advice,
    ].join("\n");
  return Object.defineProperty({ rows, passed, advice }, "toString", { value: table });
}

function line(kind: string, figures: (string | number)[], why: string): string {
  return `${kind.padEnd(18)}${figures.map((figure) => String(figure).padStart(10)).join("")}  ${why}`;
}
