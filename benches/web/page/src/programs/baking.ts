// Baking by hand: each look in a bitmap of its own, trimmed to its ink, which is the quickest to copy.

import { type Context, bitmap, fail } from "../assets.js";

/** A picture, and where its corner lies from the point that it is drawn at. */
export interface Baked {
  image: ImageBitmap;
  x: number;
  y: number;
}

/** Bakes what `paint` draws within `reach` of the origin. */
export function bake(reach: number, paint: (ctx: Context) => void): Baked {
  const side = 2 * reach;
  const ctx = new OffscreenCanvas(side, side).getContext("2d") ?? fail("no 2D context");
  ctx.translate(reach, reach);
  paint(ctx);
  const pixels = ctx.getImageData(0, 0, side, side);
  let [left, top, right, bottom] = [side, side, 0, 0];
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      if (pixels.data[(y * side + x) * 4 + 3] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (right === 0) fail("a look is blank");
  const image = bitmap(right - left, bottom - top, (target) => target.putImageData(pixels, -left, -top));
  ctx.canvas.width = 0;
  return { image, x: left - reach, y: top - reach };
}

export function copy(ctx: Context, baked: Baked, x: number, y: number): void {
  ctx.drawImage(baked.image, Math.round(x) + baked.x, Math.round(y) + baked.y);
}
