// Bitmaps that are large, many or short-lived.

import { bitmap } from "../../assets.js";
import { HEIGHT, WIDTH, clear, habit } from "../habits/habit.js";
import { timeAt } from "../motion.js";
import type { Script } from "../program.js";
import { backdrop, face, landscape } from "../scenery.js";

/** A player that is handed a new 1080p bitmap for each frame. Making it is the decoder's work, so is not timed. */
export async function newBitmaps(): Promise<Script> {
  return {
    width: WIDTH,
    height: HEIGHT,
    plain: (ctx) => (frame) => {
      const picture = bitmap(1920, 1080, (decoder) => landscape(decoder, timeAt(frame)));
      return () => {
        ctx.drawImage(picture, 0, 0, WIDTH, HEIGHT);
        picture.close();
        ctx.fillStyle = "#fff";
        ctx.fillRect(20, HEIGHT - 30, (4 * frame) % (WIDTH - 40), 6);
      };
    },
  };
}

/** A 12-megapixel bitmap, dragged about as a thumbnail. */
export async function thumbnail(): Promise<Script> {
  const photo = bitmap(4000, 3000, (ctx) => landscape(ctx, 0));
  return habit(1, (ctx, things) => {
    backdrop(ctx);
    for (const { x, y } of things) ctx.drawImage(photo, x / 2, y / 2, 320, 240);
  });
}

/** 3,000 small bitmaps, each drawn once in a frame. */
export async function manyBitmaps(): Promise<Script> {
  const icons = Array.from({ length: 3000 }, (_, index) => bitmap(16, 16, (ctx) => face(ctx, 0, 0, 16, index)));
  return habit(icons.length, (ctx, things) => {
    clear(ctx);
    for (const [index, { x, y }] of things.entries()) ctx.drawImage(icons[index]!, Math.round(x), Math.round(y));
  });
}
