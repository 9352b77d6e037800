// 1,500 turning polygons, filled and stroked.

import { COLORS, INK } from "../art.js";
import type { Script } from "../program.js";
import { clear, habit, polygon } from "./habit.js";

export default async function polygons(): Promise<Script> {
  return habit(1500, (ctx, things) => {
    clear(ctx);
    ctx.strokeStyle = INK;
    ctx.lineWidth = 1.5;
    for (const { x, y, angle, look } of things) {
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(angle);
      polygon(ctx, 0, 0, 11, 3 + look);
      ctx.fillStyle = COLORS[look]!;
      ctx.fill();
      ctx.stroke();
      ctx.restore();
    }
  });
}
