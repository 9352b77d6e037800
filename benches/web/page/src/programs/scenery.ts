// What the heavy, calls and awkward programs share.

import type { Context } from "../assets.js";
import { COLORS, INK } from "./art.js";
import { HEIGHT, NIGHT, WIDTH } from "./habits/habit.js";
import { LOOKS, TAU, noise } from "./motion.js";

const NAMES = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Oak", "Rowan", "Willow"];

export function colorOf(index: number): string {
  return COLORS[index % LOOKS]!;
}

/** No two are the same. */
export function nameOf(index: number): string {
  return `${NAMES[index % NAMES.length]} ${Math.floor(index / NAMES.length) + 1}`;
}

export function backdrop(ctx: Context, width = WIDTH, height = HEIGHT): void {
  ctx.fillStyle = NIGHT;
  ctx.fillRect(0, 0, width, height);
}

export function circle(ctx: Context, x: number, y: number, radius: number): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TAU);
}

/** A face in the square at `x`, `y`, which differs with `seed`. */
export function face(ctx: Context, x: number, y: number, side: number, seed: number): void {
  ctx.fillStyle = `hsl(${360 * noise(seed, 20)}, 80%, 65%)`;
  circle(ctx, x + side / 2, y + side / 2, 0.47 * side);
  ctx.fill();
  ctx.fillStyle = INK;
  for (const across of [0.3, 0.6]) ctx.fillRect(x + across * side, y + 0.3 * side, 0.1 * side, 0.2 * side);
  ctx.fillRect(x + 0.3 * side, y + 0.65 * side, (0.2 + 0.2 * noise(seed, 21)) * side, 0.08 * side);
}

/** Hills that fill the canvas, and roll with `time`. They stand for a photograph. */
export function landscape(ctx: Context, time: number): void {
  const { width, height } = ctx.canvas;
  ctx.fillStyle = "#bfe6ff";
  ctx.fillRect(0, 0, width, height);
  for (let ridge = 0; ridge < 4; ridge++) {
    ctx.fillStyle = `hsl(${170 - 20 * ridge}, 45%, ${62 - 10 * ridge}%)`;
    ctx.beginPath();
    ctx.moveTo(0, height);
    for (let step = 0; step <= 64; step++) {
      const swell = Math.sin(step / (9 - ridge) + 2 * ridge + 0.02 * time * (ridge + 1));
      ctx.lineTo((width * step) / 64, height * (0.35 + 0.16 * ridge + 0.08 * swell));
    }
    ctx.lineTo(width, height);
    ctx.fill();
  }
}
