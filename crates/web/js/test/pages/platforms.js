// Who draws the canvas: finding that out, and leaving it as it is. `?canvas=` says who does here.

import { assert } from "/harness/page.js";
import { DrawList, createRenderer, wrap } from "prebake";
import {
  assertAlike,
  assertPixel,
  frame,
  imageOf,
  inWindow,
  newCanvas,
  pause,
  plain,
  solid,
  wrapped,
} from "./common.js";

const kind = new URLSearchParams(location.search).get("canvas");
const isPixelBound = ({ rotated, copy }) => rotated.per_pixel > copy.per_pixel * 2;
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
const newLarge = () => newCanvas(512, 384);

/** Has a window's timers come at once, and returns what waits until it has none left. */
function hurry(window, eachTimer = (action) => action()) {
  let pending = 0;
  window.setTimeout = (action, delay, ...given) => {
    if (delay > 1000) return 0;
    pending++;
    return setTimeout(() => (eachTimer(() => action(...given)), pending--));
  };
  return async () => {
    do await pause(5);
    while (pending > 0);
  };
}

const everywhere = {
  async "the kind of canvas is found 20 times in 20, at once and in the end"() {
    for (let count = 0; count < 20; count++) {
      await inWindow(async ({ window, wrap: wrapThere, context: newContext }) => {
        const settled = hurry(window);
        const context = await wrapThere(newContext(512, 384).canvas);
        const first = context.profile;
        await settled();
        const found = [first, context.profile].map(isPixelBound);
        assert(
          found.every((each) => each === (kind === "software")),
          `in run ${count}, ${found}: ${JSON.stringify(context.profile)}`,
        );
        assert(JSON.stringify(first) !== JSON.stringify(context.profile), "no price was measured");
      });
    }
  },

  "beside frames that cost next to nothing, the steps of calibration are far apart": () =>
    inWindow(async ({ window, wrap: wrapThere, context: newContext }) => {
      const [context, delays] = [await wrapThere(newContext(512, 384).canvas), []];
      window.setTimeout = (action, delay) => (delays.push(delay), setTimeout(action));
      context.fillRect(0, 0, 2, 2);
      context.flush();
      // A canvas that starts aside has put its next step off already, by a second at most.
      for (let waited = 0; waited < 30 && !(Math.max(...delays) > 200); waited++) await pause(100);
      assert(Math.max(...delays) > 200, `they are ${delays} ms apart`);
    }),

  "where a readback is slow, each step of calibration makes one at most, and none of the page's canvas": () =>
    inWindow(async ({ window, wrap: wrapThere, context: newContext }) => {
      const [{ prototype }, { canvas }, counts] = [
        window.CanvasRenderingContext2D,
        newContext(512, 384),
        [0],
      ];
      const { getImageData } = prototype;
      prototype.getImageData = function (...given) {
        assert(this.canvas !== canvas, "it read the page's canvas");
        counts[counts.length - 1]++;
        // Each window's clock is rounded in its own way, and this is the one that is read.
        for (const end = window.performance.now() + 3; window.performance.now() < end;);
        return getImageData.apply(this, given);
      };
      const settled = hurry(window, (action) => (counts.push(0), action()));
      await wrapThere(canvas);
      await settled();
      const steps = counts.slice(1);
      assert(Math.max(...steps) === 1 && steps.filter(Boolean).length > 5, `the steps read ${steps}`);
    }),
};

function badges(context, step, count = 60) {
  context.clearRect(0, 0, 512, 384);
  Object.assign(context, { fillStyle: "red", shadowColor: "transparent" }).fillRect(0, 0, 4, 4);
  Object.assign(context, { shadowColor: "blue", shadowBlur: 4 });
  for (let index = 0; index < count; index++)
    context.fillRect(20 + ((index * 37 + step) % 440), 20 + ((index * 23) % 340), 4 + (index % 20), 9);
}

/** Six far-apart bursts of dots, each of which would be one upload. */
function eachDot(step, draw) {
  for (let index = 0; index < 3000; index++) {
    const burst = Math.floor(index / 500);
    draw(
      40 + (burst % 3) * 200 + ((index * 7.3 + step) % 30),
      40 + (burst >> 1) * 140 + ((index * 3.1) % 30),
    );
  }
}

/** With the GPU's own work switched off, only a canvas that the CPU draws has pixels. */
const isInSoftware = (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0;

async function assertStaysOnGpu(name, canvas, draw) {
  document.body.append(canvas);
  for (let step = 0; step < 60; step++) {
    draw(step);
    await nextFrame();
  }
  assert(!isInSoftware(canvas), `${name} took it off the GPU`);
  canvas.remove();
}

const withoutDrawing = {
  "where a GPU's shapes are cheap, the page meets none of our members until it makes dearer calls": () =>
    inWindow(async ({ window, wrap: wrapThere, context: newContext }) => {
      const { prototype } = window.CanvasRenderingContext2D;
      const isChromium = "chrome" in window;
      const dearer = {
        shadow: (context) => (context.shadowBlur = 4),
        text: (context) => eachDot(0, (x, y) => context.fillText("a", x, y)),
      };
      for (const [name, call] of Object.entries(dearer)) {
        const [context, met] = [await wrapThere(newContext(512, 384).canvas), new Set()];
        const play = async (frames, draw) => {
          for (let step = 0; step < frames; step++) {
            await pause(20);
            met.add(context.arc);
            draw(context);
            eachDot(step, (x, y) => (context.beginPath(), context.arc(x, y, 2, 0, 7), context.fill()));
          }
        };
        await play(25, () => Object.assign(context, { shadowBlur: 0 }).fillText("a", 9, 9));
        assert(
          (met.size === 1 && met.has(prototype.arc)) === isChromium,
          `before ${name}: ${context.explain()}`,
        );
        await play(25, call);
        assert(met.size > 1, `${name} did not wake it`);
        context.dispose();
      }
    }),

  async "bakes leave a canvas that asked for software in software"() {
    const context = await wrap(newLarge(), {
      strategy: "bake",
      contextAttributes: { willReadFrequently: true },
    });
    assert(isPixelBound(context.profile), "it is priced as a GPU's");
    for (let step = 0; step < 20; step++) {
      badges(context, step);
      assert(context.stats.copied === 60, String(context.explain()));
      // A bake on the GPU would be blank.
      assertPixel(context, 22 + step, 24, [255, 0, 0, 255]);
      await nextFrame();
    }
  },

  async "a canvas that is read in each frame is drawn by whoever draws a plain one"() {
    const [context, real] = [await wrap(newLarge(), { strategy: "bake" }), newLarge().getContext("2d")];
    for (let step = 0; step < 8; step++) {
      const found = [context, real].map((each) => (badges(each, step), isInSoftware(each.canvas)));
      assert(found[0] === found[1], `in frame ${step}, ours and the plain one are in software: ${found}`);
      await nextFrame();
    }
  },

  async "dense dots, and a few long bakes, leave a canvas on the GPU"() {
    const [dotted, labelled] = [
      await wrapped({ snap: 1 }, newLarge()),
      await wrapped({ strategy: "bake" }, newLarge()),
    ];
    const dot = (x, y) => (dotted.beginPath(), dotted.arc(x, y, 2, 0, 7), dotted.fill());
    await assertStaysOnGpu("dots", dotted.canvas, (step) => {
      dotted.fillRect(0, 0, 512, 384);
      eachDot(step, dot);
    });
    await assertStaysOnGpu("labels", labelled.canvas, (step) => {
      labelled.fillRect(0, 0, 512, 384);
      for (let row = 1; row < 9; row++)
        labelled.fillText(`${"a long label ".repeat(7)}${row}`, step, row * 20);
    });
  },

  async "so do a list's dense dots"() {
    const [renderer, list] = [await createRenderer(newLarge(), { backend: "canvas2d" }), new DrawList()];
    await assertStaysOnGpu("dots", renderer.canvas, (step) => {
      list.reset("black");
      eachDot(step, (x, y) => list.circle(x, y, 2, "white"));
      renderer.render(list);
    });
  },
};

const withDrawing = {
  async "small bakes share a page, and take nothing from their neighbours"() {
    const [context, real] = [await wrapped({ strategy: "bake" }, newLarge()), plain(newLarge())];
    const [{ prototype }, pictures] = [CanvasRenderingContext2D, new Set()];
    const { drawImage } = prototype;
    prototype.drawImage = function (...given) {
      if (this === context) pictures.add(given[0]);
      return drawImage.apply(this, given);
    };
    for (const each of [context, real]) badges(each, 0);
    const { baked } = context.stats;
    prototype.drawImage = drawImage;
    assert(baked === 20 && pictures.size === 1, `${baked} bakes are in ${pictures.size} pictures`);
    await assertAlike("page", context, real, () => 6);
  },

  async "a pattern leaves a page of bakes on the GPU, where an image has soft edges"() {
    const [context, image] = [await wrapped({ strategy: "bake" }, newLarge()), await imageOf(solid("red"))];
    context.save();
    context.drawImage(image, 10.5, 10);
    context.fillStyle = context.createPattern(image, "repeat");
    context.fillRect(20.5, 30, 9, 9);
    context.restore();
    context.flush();
    assert(context.stats.copied > 0, String(context.explain()));
    const [, , , alpha] = context.getImageData(10, 15, 1, 1).data;
    assert(Math.abs(alpha - 128) < 16, `the image's first column has an alpha of ${alpha}`);
  },

  async "a bake keeps all of a slanted rectangle that is thinner than a pixel"() {
    const contexts = [await wrapped({ strategy: "bake" }, newLarge()), plain(newLarge())];
    const [ours, plains] = contexts.map((context) => {
      context.setTransform(1, -0.139, 0, 1, 40.35, 4);
      context.fillRect(0, 0, 0.64, 19);
      const alphas = context.getImageData(38, 12, 5, 1).data.filter((_, at) => at % 4 === 3);
      return alphas.reduce((sum, alpha) => sum + alpha);
    });
    assert(contexts[0].stats.copied === 1, String(contexts[0].explain()));
    assert(Math.abs(ours - plains) <= 16, `a row of it has ${ours} levels of ink, not ${plains}`);
  },

  async "a bitmap is drawn again after the GPU process has ended"() {
    const bitmap = await createImageBitmap(await new Promise((resolve) => solid("red").toBlob(resolve)));
    const ways = [{ strategy: "direct", snap: 1 }, { strategy: "bake" }];
    const contexts = await Promise.all(ways.map((options) => wrapped(options, newLarge())));
    const drawAll = () => contexts.map((each) => frame(each, () => each.drawImage(bitmap, 0, 0, 40, 40)));
    for (const { canvas } of contexts) document.body.append(canvas);
    for (let step = 0; step < 8; step++) await nextFrame(drawAll());
    let restored = 0;
    for (const { canvas } of contexts) canvas.addEventListener("contextrestored", () => restored++);
    globalThis.chrome.gpuBenchmarking.terminateGpuProcessNormally();
    for (let step = 0; step < 200 && restored < contexts.length; step++) await pause(50, drawAll());
    assert(restored === contexts.length, "the contexts were not lost and restored");
    for (let step = 0; step < 8; step++) await nextFrame(drawAll());
    for (const context of contexts) assertPixel(context, 20, 20, [255, 0, 0, 255]);
    for (const { canvas } of contexts) canvas.remove();
  },
};

/** It comes before the tests that count on a software canvas's prices, as a busy moment can delay those. */
export const measured = {
  async "a canvas with no GPU comes to be priced as one"() {
    for (const canvas of [newLarge(), new OffscreenCanvas(512, 384)]) {
      const context = await wrapped({}, canvas);
      for (let waits = 0; waits < 600 && !isPixelBound(context.profile); waits++) await pause(100);
      assert(isPixelBound(context.profile), JSON.stringify(context.profile));
    }
  },
};

export const platforms = {
  software: everywhere,
  accelerated: { ...everywhere, ...withoutDrawing },
  "accelerated-pixels": withDrawing,
}[kind];
