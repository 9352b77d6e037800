// 300 pictures, each clipped to a circle.

import { BADGES, loadPngs } from "../art.js";
import { TAU } from "../motion.js";
import type { Script } from "../program.js";
import { crowd } from "./habit.js";

export default async function avatars(): Promise<Script> {
  const pictures = await loadPngs(BADGES);
  return crowd({
    count: 300,
    reach: 26,
    paint(ctx, look, x, y) {
      ctx.save();
      ctx.beginPath();
      ctx.arc(x, y, 24, 0, TAU);
      ctx.clip();
      ctx.drawImage(pictures[look]!, x - 24, y - 24, 48, 48);
      ctx.restore();
    },
  });
}
