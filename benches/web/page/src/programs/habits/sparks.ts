// 800 additive sparks, each with a new radial gradient.

import { COLORS } from "../art.js";
import { TAU } from "../motion.js";
import type { Script } from "../program.js";
import { HEIGHT, NIGHT, WIDTH, crowd } from "./habit.js";

export default async function sparks(): Promise<Script> {
  return crowd({
    count: 800,
    reach: 22,
    begin(ctx) {
      ctx.globalCompositeOperation = "source-over";
      ctx.fillStyle = NIGHT;
      ctx.fillRect(0, 0, WIDTH, HEIGHT);
      ctx.globalCompositeOperation = "lighter";
    },
    paint(ctx, look, x, y) {
      const radius = 10 + 2 * look;
      const gradient = ctx.createRadialGradient(x, y, 0, x, y, radius);
      gradient.addColorStop(0, "#fff");
      gradient.addColorStop(0.3, `${COLORS[look]}b0`);
      gradient.addColorStop(1, `${COLORS[look]}00`);
      ctx.fillStyle = gradient;
      ctx.beginPath();
      ctx.arc(x, y, radius, 0, TAU);
      ctx.fill();
    },
  });
}
