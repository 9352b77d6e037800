// 150 stroked shapes that glow, by `shadowBlur`.

import { COLORS } from "../art.js";
import type { Script } from "../program.js";
import { HEIGHT, NIGHT, WIDTH, crowd, polygon } from "./habit.js";

export default async function glow(): Promise<Script> {
  return crowd({
    count: 150,
    reach: 56,
    begin(ctx) {
      ctx.fillStyle = NIGHT;
      ctx.fillRect(0, 0, WIDTH, HEIGHT);
    },
    paint(ctx, look, x, y) {
      ctx.save();
      ctx.shadowBlur = 15;
      ctx.shadowColor = COLORS[look]!;
      ctx.strokeStyle = COLORS[look]!;
      ctx.lineWidth = 3;
      polygon(ctx, x, y, 20, 3 + look);
      ctx.stroke();
      ctx.restore();
    },
  });
}
