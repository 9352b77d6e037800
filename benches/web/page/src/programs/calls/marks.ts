// Many small marks that repeat. Where a GPU draws them, they cost little but their calls.

import { HEIGHT, WIDTH, habit } from "../habits/habit.js";
import type { Script } from "../program.js";
import { backdrop, circle, colorOf, nameOf } from "../scenery.js";

/** 400 labels that move, and keep their words. */
export async function labels(): Promise<Script> {
  const names = Array.from({ length: 400 }, (_, index) => nameOf(index));
  return habit(names.length, (ctx, things) => {
    backdrop(ctx);
    ctx.font = "14px Inter";
    ctx.fillStyle = "#dfe6ff";
    for (const [index, { x, y }] of things.entries()) ctx.fillText(names[index]!, x, y);
  });
}

/** 1,000 stroked rings of a few sizes. */
export async function rings(): Promise<Script> {
  return habit(1000, (ctx, things) => {
    backdrop(ctx);
    ctx.lineWidth = 2;
    for (const { look, x, y } of things) {
      ctx.strokeStyle = colorOf(look);
      circle(ctx, x, y, 8 + 2 * look);
      ctx.stroke();
    }
  });
}

/** 5,000 dots of a few colours, crowded into a quarter of the canvas. */
export async function dots(): Promise<Script> {
  return habit(5000, (ctx, things) => {
    backdrop(ctx);
    for (const { look, x, y } of things) {
      ctx.fillStyle = colorOf(look);
      circle(ctx, WIDTH / 4 + x / 2, HEIGHT / 4 + y / 2, 3);
      ctx.fill();
    }
  });
}
