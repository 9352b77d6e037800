// What the drop-in says of its own work.

import type { Controls } from "prebake";

import { fail } from "../assets.js";
import type { Inspection } from "./contender.js";

/** Fails if the drop-in fell back on the browser's context, which would pass for a tie. */
export function reportOf(canvas: HTMLCanvasElement): Pick<Inspection, "stats" | "explanation"> {
  const ctx = canvas.getContext("2d") as Partial<Controls> | null;
  if (!ctx?.stats || !ctx.explain) fail("the drop-in did not take the canvas");
  const stats = { ...ctx.stats };
  const hasStarted = ctx.profile !== undefined || Object.values(stats).some((count) => count > 0);
  if (!hasStarted) fail("the drop-in's engine did not start");
  return { stats, explanation: String(ctx.explain()) };
}
