// What the page drops can be collected, and odd habits take bounded memory and work.

import { assert } from "/harness/page.js";
import {
  assertAlike,
  frame,
  imageOf,
  inWindow,
  newCanvas,
  pause,
  plain,
  solid,
  wrapped,
  spyOnWasm,
} from "./common.js";
import { bothWays } from "./twins.js";

/** Firefox never clears a weak reference to one of its own objects, so it is to a tag that only that holds. */
const watch = (object) => new WeakRef((object.tag = {}));

/** How many of the objects outlive some collections. */
async function survivors(references) {
  for (let round = 0; round < 20; round++) {
    await pause(30);
    await (globalThis.TestUtils
      ? globalThis.TestUtils.gc()
      : globalThis.gc({ type: "major", execution: "async" }));
    if (references.every((each) => !each.deref())) break;
  }
  return references.filter((each) => each.deref()).length;
}

/** The calls of a window's 2D contexts to `name` while `action` runs, as their arguments. */
async function callsTo(name, action) {
  const [calls, types] = [[], [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]];
  const natives = types.map(({ prototype }) => prototype[name]);
  for (const [index, { prototype }] of types.entries()) {
    prototype[name] = function (...given) {
      calls.push(given);
      return natives[index].apply(this, given);
    };
  }
  try {
    await action();
  } finally {
    for (const [index, { prototype }] of types.entries()) prototype[name] = natives[index];
  }
  return calls;
}

async function dropCanvases(options) {
  const references = [];
  for (let count = 0; count < 100; count++) {
    const context = await wrapped(options);
    for (let step = 0; step < (count % 2 ? 2 : 70); step++)
      frame(context, () => context.fillText(`${step}`, 9, 20));
    references.push(watch(context.canvas));
  }
  return references;
}

async function dropPictures(context) {
  const references = [];
  for (let count = 0; count < 30; count++) {
    const canvas = solid(`hsl(${count * 9} 90% 50%)`, 200);
    for (const picture of [canvas, await createImageBitmap(canvas), await imageOf(canvas)]) {
      for (let step = 0; step < 2; step++)
        frame(context, () => context.drawImage(picture, step, 0, 150, 150));
      references.push(watch(picture));
    }
  }
  return references;
}

export const holding = {
  async "canvases that have stepped aside are collected, though a look is due"() {
    assert((await survivors(await dropCanvases({ stepAside: true }))) === 0, "some are held");
  },

  ...bothWays({
    async "canvases that are dropped without dispose are collected"(options) {
      assert((await survivors(await dropCanvases(options))) === 0, "some are held");
    },

    async "pictures that are dropped are collected, and their bakes keep to the budget"(options) {
      const context = await wrapped({ ...options, cacheBudget: 500_000 });
      const held = await survivors(await dropPictures(context));
      assert(held === 0, `${held} pictures are held`);
      assert(context.stats.cacheBytes <= 500_000, `the cache holds ${context.stats.cacheBytes} bytes`);
    },

    async "a large picture is never copied whole, for a thumbnail or for one cell"(options) {
      const atlas = await createImageBitmap(solid("red", 2048));
      for (let count = 0; count < 5; count++) {
        const context = await wrapped(options);
        for (let step = 0; step < 8; step++) {
          const { cacheBytes } = frame(context, () => {
            context.drawImage(atlas, step, 0, 40, 30);
            context.drawImage(atlas, 64 * count, 0, 32, 32, step, 40, 32, 32);
          });
          assert(cacheBytes < 20_000, `the cache holds ${cacheBytes} bytes`);
        }
      }
    },

    "a path that grows and is stroked again and again takes bounded memory": (options) =>
      inWindow(async ({ window, wrap, context: newContext }) => {
        const wasm = spyOnWasm(window);
        const [context, real] = [await wrap(newContext().canvas, options), plain()];
        // Off the canvas, so that the browser's own quadratic time is spared.
        for (let count = 0; count < 15_000; count++) {
          context.lineTo(500 + (count % 9), count % 7);
          context.stroke();
        }
        for (const each of [context, real]) each.fillRect(9, 9, 9, 9);
        await assertAlike("growing path", context, real, () => 0);
        assert(wasm.memory.buffer.byteLength < 64e6, `the wasm has ${wasm.memory.buffer.byteLength} bytes`);
      }),

    async "cells inside a long outline are clipped by it once, and each to no more than itself"(options) {
      const context = await wrapped(options, newCanvas(400, 300));
      const rects = await callsTo("rect", () =>
        frame(context, () => {
          context.save();
          context.beginPath();
          for (let point = 0; point < 2000; point++)
            context.lineTo(200 + 190 * Math.cos(point / 318), 150 + 140 * Math.sin(point / 318));
          context.clip();
          for (let cell = 0; cell < 50; cell++) {
            context.save();
            context.beginPath();
            context.rect(50 + (cell % 10) * 30, 80 + Math.floor(cell / 10) * 30, 20, 20);
            context.clip();
            context.strokeText("a long label", 50 + (cell % 10) * 30, 95 + Math.floor(cell / 10) * 30);
            context.restore();
          }
          context.restore();
        }),
      );
      const cells = rects.filter(([, , width, height]) => width * height <= 400);
      assert(
        cells.length === 50 && rects.length <= 52,
        `${cells.length} of ${rects.length} clips are of one cell`,
      );
    },

    async "no more than 4,096 bakes are kept, however small"(options) {
      const context = await wrapped({ ...options, strategy: "bake" });
      let kept = 0;
      for (let step = 0; step < 6; step++) {
        const { baked, evicted } = frame(context, () => {
          for (let index = 0; index < 1000; index++)
            context.strokeRect(9, 9, 2 + (step * 1000 + index) / 4096, 0.2);
        });
        kept += baked - evicted;
        assert(baked === 1000 && kept <= 4096, `${baked} were baked, and ${kept} are kept`);
      }
    },
  }),

  async "habits that cost more to plan than to draw are left to the browser within a few frames"() {
    const [sprite, scratch] = [solid("red"), plain(newCanvas(16, 16))];
    const bitmaps = await Promise.all(Array.from({ length: 300 }, () => createImageBitmap(sprite)));
    const habits = {
      "new bitmaps": (context, index) => context.drawImage(bitmaps[index], index % 100, 0),
      "a read after each draw": (context, index) => (
        context.fillRect(index, 0, 2, 2),
        context.getImageData(0, 0, 1, 1)
      ),
      "a scratch canvas": (context, index) => (
        scratch.fillRect(0, 0, 9, 9),
        context.drawImage(scratch.canvas, index, 0)
      ),
      "a growing path": (context, index) => (context.lineTo(index, index % 7), context.stroke()),
      "new colours": (context, index, step) =>
        Object.assign(context, { fillStyle: `hsl(${index + step / 99} 80% 50%)` }).fillRect(index, 0, 2, 2),
      "new strings": (context, index, step) => context.fillText(`${step} ${index}`, 0, 20),
      "new font sizes": (context, index, step) =>
        Object.assign(context, { font: `${9 + index / 50 + step / 999}px serif` }).fillText("a", 0, 20),
    };
    for (const [name, draw] of Object.entries(habits)) {
      const context = await wrapped({ snap: undefined, stepAside: true });
      for (let step = 0; step < 3; step++)
        frame(context, () => bitmaps.forEach((_, index) => draw(context, index, step)));
      assert(context.stats.steppedAside, `${name}: ${context.explain()}`);
      await pause();
    }
  },
};
