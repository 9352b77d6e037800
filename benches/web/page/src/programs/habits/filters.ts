// 12 sprites under a `filter`.

import { BODIES, loadPngs } from "../art.js";
import type { Script } from "../program.js";
import { crowd } from "./habit.js";

const FILTERS = [
  "hue-rotate(120deg)",
  "grayscale(1)",
  "brightness(1.5)",
  "blur(2px)",
  "sepia(1) saturate(3)",
  "drop-shadow(3px 4px 3px #0008)",
];

export default async function filters(): Promise<Script> {
  const bodies = await loadPngs(BODIES);
  return crowd({
    count: 12,
    reach: 72,
    paint(ctx, look, x, y) {
      ctx.filter = FILTERS[look]!;
      ctx.drawImage(bodies[look]!, x - 36, y - 48, 72, 96);
      ctx.filter = "none";
    },
  });
}
