// Colours, strings and fonts that are seldom or never the same twice.

import { clear, habit } from "../habits/habit.js";
import { noise, timeAt } from "../motion.js";
import type { Script } from "../program.js";
import { backdrop, colorOf, nameOf } from "../scenery.js";

/** A heat map of 3,600 cells, each of a new colour in each frame. */
export async function newColors(): Promise<Script> {
  return habit(0, (ctx, _, frame) => {
    const time = timeAt(frame) / 15;
    clear(ctx);
    for (let row = 0; row < 45; row++) {
      for (let column = 0; column < 80; column++) {
        const heat = Math.sin(column / 9 + time) * Math.cos(row / 7 - time) + 0.2 * noise(column, row);
        ctx.fillStyle = `hsl(${(140 - 110 * heat).toFixed(3)}, 80%, ${(50 + 10 * heat).toFixed(2)}%)`;
        ctx.fillRect(16 * column, 16 * row, 15, 15);
      }
    }
  });
}

/** A table of 2,000 readings, each a new string in each frame. */
export async function newStrings(): Promise<Script> {
  return habit(0, (ctx, _, frame) => {
    backdrop(ctx);
    ctx.font = "9px Inter";
    ctx.fillStyle = "#dfe6ff";
    for (let cell = 0; cell < 2000; cell++) {
      ctx.fillText((1000 * noise(cell, frame)).toFixed(3), 4 + 51 * (cell % 25), 8 + 9 * Math.floor(cell / 25));
    }
  });
}

/** Each new size costs the browser itself a font and its glyphs, so thousands would pass 100 ms a frame. */
const WORDS = 150;

/** A cloud of words that swell and shrink, each at a new size in each frame. */
export async function newFontSizes(): Promise<Script> {
  return habit(WORDS, (ctx, things) => {
    backdrop(ctx);
    for (const [index, { look, x, y, angle }] of things.entries()) {
      ctx.font = `${(16 + 6 * Math.sin(angle)).toFixed(3)}px Inter`;
      ctx.fillStyle = colorOf(look);
      ctx.fillText(nameOf(index), x, y);
    }
  });
}

/** 500 captions of two lines, whose fonts are sized in `rem`. */
export async function remFonts(): Promise<Script> {
  const script = habit(500, (ctx, things) => {
    backdrop(ctx);
    for (const [index, { look, x, y }] of things.entries()) {
      ctx.fillStyle = colorOf(look);
      ctx.font = "600 0.875rem Inter";
      ctx.fillText(nameOf(index), x, y);
      ctx.font = "0.625rem Inter";
      ctx.fillText(`Level ${look + 1}`, x, y + 12);
    }
  });
  return {
    ...script,
    plain(ctx) {
      // Only a canvas in the document has a root to take sizes from.
      document.body.append(ctx.canvas);
      return script.plain(ctx);
    },
  };
}

/** 300 labels that keep turning. */
export async function turnedText(): Promise<Script> {
  return habit(300, (ctx, things) => {
    backdrop(ctx);
    ctx.font = "13px Inter";
    ctx.textAlign = "center";
    for (const [index, { look, x, y, angle }] of things.entries()) {
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(angle);
      ctx.fillStyle = colorOf(look);
      ctx.fillText(nameOf(index), 0, 0);
      ctx.restore();
    }
  });
}
