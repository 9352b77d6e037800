// Programs whose past, or whose prices, are a poor guide to what is worth baking.

import { INK } from "../art.js";
import { HEIGHT, WIDTH, habit } from "../habits/habit.js";
import { noise, timeAt, wander } from "../motion.js";
import type { Script } from "../program.js";
import { backdrop, circle, colorOf, nameOf } from "../scenery.js";

/** 200 moving price tags. Each price holds for 2 to 4 frames: long enough to earn a bake, but not to repay it. */
export async function ticker(): Promise<Script> {
  return habit(200, (ctx, things, frame) => {
    backdrop(ctx);
    ctx.font = "600 15px Inter";
    for (const [index, { look, x, y }] of things.entries()) {
      const quote = Math.floor((frame + index) / (2 + (index % 3)));
      const price = (1000 * noise(index, quote)).toFixed(2);
      ctx.save();
      ctx.translate(Math.round(x), Math.round(y));
      ctx.fillStyle = colorOf(look);
      ctx.beginPath();
      ctx.roundRect(0, 0, ctx.measureText(price).width + 16, 24, 8);
      ctx.fill();
      ctx.fillStyle = INK;
      ctx.fillText(price, 8, 17);
      ctx.restore();
    }
  });
}

/** In frames. Their sum is prime, so that a look at steady intervals lands in both. */
const [PANNING, ZOOMING] = [9, 14];

/** A diagram of 400 nodes that is panned, when all repeats, and zoomed, when nothing does, by turns. */
export async function panAndZoom(): Promise<Script> {
  const nodes = wander(400, WIDTH, HEIGHT, 0);
  return habit(0, (ctx, _, frame) => {
    const [round, step] = [Math.floor(frame / (PANNING + ZOOMING)), frame % (PANNING + ZOOMING)];
    const zoom = 1.15 + 0.3 * Math.sin((round * ZOOMING + Math.max(step - PANNING + 1, 0)) / 11);
    const pan = 80 * Math.sin((round * PANNING + Math.min(step, PANNING - 1)) / 7);
    ctx.resetTransform();
    backdrop(ctx);
    ctx.setTransform(zoom, 0, 0, zoom, ((1 - zoom) * WIDTH) / 2 + pan, ((1 - zoom) * HEIGHT) / 2);
    ctx.font = "11px Inter";
    ctx.lineWidth = 2;
    ctx.strokeStyle = "#fff";
    for (const [index, { look, x, y }] of nodes.entries()) {
      ctx.fillStyle = colorOf(look);
      circle(ctx, x, y, 7 + look);
      ctx.fill();
      ctx.stroke();
      ctx.fillText(nameOf(index), x + 16, y + 4);
    }
  });
}

/** 200 long slanting streaks with a hard shadow. Each is priced by its box, of which it inks a hundredth. */
export async function streaks(): Promise<Script> {
  return habit(200, (ctx, things) => {
    ctx.fillStyle = "#9db4d0";
    ctx.fillRect(0, 0, WIDTH, HEIGHT);
    for (const [index, { look, x, y }] of things.entries()) {
      const [left, top, length] = [Math.round(x), Math.round(y), 100 + 20 * look];
      // Only the nearest cast one, as Firefox's own shadows do cost their box.
      ctx.shadowColor = index % 8 === 0 ? INK : "transparent";
      ctx.shadowOffsetY = 2;
      ctx.fillStyle = "#fff";
      ctx.beginPath();
      ctx.moveTo(left + length, top - length);
      ctx.lineTo(left - length + 4, top + length);
      ctx.lineTo(left - length, top + length);
      ctx.fill();
    }
    ctx.shadowColor = "transparent";
  });
}

/** A progress bar: five draws, so that whatever a frame costs beside its draws is most of it. */
export async function progressBar(): Promise<Script> {
  const [width, height] = [320, 48];
  return {
    width,
    height,
    plain: (ctx) => (frame) => () => {
      const time = timeAt(frame);
      const done = (0.1 + time / 150) % 1;
      backdrop(ctx, width, height);
      ctx.fillStyle = "#2b3050";
      ctx.fillRect(48, 18, 200, 12);
      ctx.fillStyle = ctx.strokeStyle = colorOf(3);
      ctx.fillRect(48, 18, 200 * done, 12);
      ctx.lineWidth = 3;
      ctx.beginPath();
      ctx.arc(24, 24, 12, time / 6, time / 6 + 4);
      ctx.stroke();
      ctx.font = "14px Inter";
      ctx.fillText(`${Math.floor(100 * done)}%`, 260, 29);
    },
  };
}
