// 300 SVG images.

import { BADGES, loadImage } from "../art.js";
import type { Script } from "../program.js";
import { crowd } from "./habit.js";

export default async function svg(): Promise<Script> {
  const icons = await Promise.all(BADGES.map((name) => loadImage(`svg/${name}.svg`)));
  return crowd({
    count: 300,
    reach: 26,
    paint: (ctx, look, x, y) => ctx.drawImage(icons[look]!, x - 24, y - 24, 48, 48),
  });
}
