// Paths that grow, and clips within clips.

import type { Context } from "../../assets.js";
import { HEIGHT, WIDTH, clear, habit } from "../habits/habit.js";
import { TAU, timeAt } from "../motion.js";
import type { Script } from "../program.js";
import { backdrop, circle, colorOf } from "../scenery.js";

/** The browser's own time grows with the square of this: 15,000 would take it about ten seconds a frame. */
const STEPS = 600;

/** A curve that is stroked after each `lineTo`, with no `beginPath` between them. */
export async function growingPath(): Promise<Script> {
  return habit(0, (ctx, _, frame) => {
    const time = timeAt(frame) / 20;
    clear(ctx);
    ctx.strokeStyle = colorOf(3);
    ctx.beginPath();
    for (let step = 0; step < STEPS; step++) {
      const y = HEIGHT / 2 + 120 * Math.sin(step / 30 + time) + 40 * Math.sin(step / 7 - time);
      ctx.lineTo((WIDTH * step) / STEPS, y);
      ctx.stroke();
    }
  });
}

/** A grid inside the clip that `outline` traces. Each cell clips a moving disc. */
function clippedGrid(columns: number, rows: number, outline: (ctx: Context) => void): Script {
  const [width, height] = [Math.floor(WIDTH / columns), Math.floor(HEIGHT / rows)];
  return habit(columns * rows, (ctx, things) => {
    backdrop(ctx);
    ctx.save();
    ctx.beginPath();
    outline(ctx);
    ctx.clip();
    for (const [index, { look, angle }] of things.entries()) {
      const [left, top] = [(index % columns) * width, Math.floor(index / columns) * height];
      ctx.save();
      ctx.beginPath();
      ctx.rect(left + 1, top + 1, width - 2, height - 2);
      ctx.clip();
      ctx.fillStyle = "#2b3050";
      ctx.fillRect(left, top, width, height);
      ctx.fillStyle = colorOf(look);
      circle(ctx, left + (width / 2) * (1 + Math.sin(angle)), top + height / 2, 0.4 * height);
      ctx.fill();
      ctx.restore();
    }
    ctx.restore();
  });
}

/** 500 clipped cells inside one rounded clip. */
export async function clippedCells(): Promise<Script> {
  return clippedGrid(25, 20, (ctx) => ctx.roundRect(10, 10, WIDTH - 20, HEIGHT - 20, 32));
}

/** 200 clipped cells inside a coastline of 2,000 points. */
export async function outlineClip(): Promise<Script> {
  const coast = Array.from({ length: 2000 }, (_, point) => {
    const angle = (TAU * point) / 2000;
    const reach = 0.85 + 0.08 * Math.sin(5 * angle) + 0.04 * Math.sin(23 * angle) + 0.01 * Math.sin(131 * angle);
    return { x: (WIDTH / 2) * (1 + reach * Math.cos(angle)), y: (HEIGHT / 2) * (1 + reach * Math.sin(angle)) };
  });
  return clippedGrid(20, 10, (ctx) => {
    for (const { x, y } of coast) ctx.lineTo(x, y);
  });
}
