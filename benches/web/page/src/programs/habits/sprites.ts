// 400 turned sprites, kept in canvas elements. Each look has an angle of its own.

import { BODIES, inCanvas, loadPngs } from "../art.js";
import type { Script } from "../program.js";
import { crowd } from "./habit.js";

export default async function sprites(): Promise<Script> {
  const canvases = (await loadPngs(BODIES)).map((image) => inCanvas(image, 48, 64));
  return crowd({
    count: 400,
    reach: 42,
    paint(ctx, look, x, y) {
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(0.4 + look);
      ctx.drawImage(canvases[look]!, -24, -32);
      ctx.restore();
    },
  });
}
