// What the drop-in says of its own work.

import type { Controls } from "prebake";

import type { Inspection } from "./contender.js";

/** A lane whose draws went round the engine has a fault, or it would pass for a tie. */
export function reportOf(canvas: HTMLCanvasElement): Pick<Inspection, "stats" | "explanation" | "fault"> {
  const ctx = canvas.getContext("2d") as Partial<Controls> | null;
  if (!ctx?.stats || !ctx.explain) return { fault: "the drop-in did not take the canvas" };
  const stats = { ...ctx.stats };
  const isIdle = !stats.steppedAside && !Object.values(stats).some((count) => Number(count) > 0);
  const fault = isIdle ? "the drop-in's stats are all zero: its engine did not start, or saw no draw" : undefined;
  return { stats, explanation: String(ctx.explain()), fault };
}
