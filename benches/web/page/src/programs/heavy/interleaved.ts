// Draws that take turns with other work, so that few can be made together.

import { context2d, newCanvas } from "../../assets.js";
import { BADGES, inCanvas, loadPngs } from "../art.js";
import { clear, habit } from "../habits/habit.js";
import type { Script } from "../program.js";
import { backdrop, circle, colorOf } from "../scenery.js";

/** 2,000 units, each a sprite from a canvas and then its health bar. */
export async function spritesAndBars(): Promise<Script> {
  const sprites = (await loadPngs(BADGES)).map((image) => inCanvas(image, 20, 20));
  return habit(2000, (ctx, things) => {
    clear(ctx);
    ctx.fillStyle = "#6fdc5c";
    for (const { look, x, y } of things) {
      const [left, top] = [Math.round(x), Math.round(y)];
      ctx.drawImage(sprites[look]!, left, top);
      ctx.fillRect(left, top - 4, 10 + 2 * look, 2);
    }
  });
}

/** 300 discs. After each, a pixel beside it is read to see whether it touches another. */
export async function readAfterDraw(): Promise<Script> {
  return habit(300, (ctx, things) => {
    clear(ctx);
    let cover = 0;
    for (const { look, x, y } of things) {
      ctx.fillStyle = colorOf(look);
      circle(ctx, x, y, 14);
      ctx.fill();
      cover += ctx.getImageData(Math.round(x) + 16, Math.round(y), 1, 1).data[3]! / 255;
    }
    ctx.fillRect(0, 0, 4 * cover, 2);
  });
}

/** 500 sprites, each tinted on one scratch canvas and stamped from there. */
export async function scratchStamps(): Promise<Script> {
  const side = 32;
  const sprites = (await loadPngs(BADGES)).map((image) => inCanvas(image, side, side));
  const scratch = context2d(newCanvas(side, side));
  return habit(500, (ctx, things, frame) => {
    backdrop(ctx);
    for (const [index, { look, x, y }] of things.entries()) {
      scratch.globalCompositeOperation = "source-over";
      scratch.clearRect(0, 0, side, side);
      scratch.drawImage(sprites[look]!, 0, 0);
      scratch.globalCompositeOperation = "source-atop";
      scratch.fillStyle = `hsla(${(7 * index + frame) % 360}, 90%, 60%, 0.6)`;
      scratch.fillRect(0, 0, side, side);
      ctx.drawImage(scratch.canvas, Math.round(x), Math.round(y));
    }
  });
}
