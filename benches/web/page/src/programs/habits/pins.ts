// 1,000 map pins from one `Path2D`, filled and stroked.

import { COLORS, INK } from "../art.js";
import type { Script } from "../program.js";
import { crowd } from "./habit.js";

export default async function pins(): Promise<Script> {
  const pin = new Path2D("M0 0C-3-7-10-12-10-20A10 10 0 0 1 10-20C10-12 3-7 0 0ZM4-20A4 4 0 0 0-4-20A4 4 0 0 0 4-20Z");
  return crowd({
    count: 1000,
    reach: 34,
    paint(ctx, look, x, y) {
      ctx.save();
      ctx.translate(x, y);
      ctx.fillStyle = COLORS[look]!;
      // oxlint-disable-next-line no-array-fill-with-reference-type -- This is no array.
      ctx.fill(pin);
      ctx.strokeStyle = INK;
      ctx.lineWidth = 1.5;
      ctx.stroke(pin);
      ctx.restore();
    },
  });
}
