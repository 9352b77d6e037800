// Libraries list a context's members, add their own, keep it from before, and read it at once.

import { inWindow, newCanvas, plain } from "./common.js";
import { Twins, bothWays } from "./twins.js";

/** Each makes twins in a window of its own. */
const ENTRIES = {
  wrap: ({ window, wrap }, options) => Twins.of(options, { document: window.document, plan: wrap }),
  async install({ install, context }, options) {
    await install({ ...options, only: (canvas) => canvas.width === 128 });
    return new Twins(context(), plain(), options);
  },
};

function shape(context, x) {
  context.beginPath();
  context.rect(x, 8, 16, 16);
  context.rect(x + 20, 8, 4, 4);
  context.fill();
}

function namesOf(context) {
  const names = [];
  for (const name in context) names.push(name);
  return names.toSorted();
}

const HELPERS = {
  trace(x) {
    this.beginPath();
    this.rect(x, 8, 16, 16);
    this.rect(x, 30, 4, 4);
  },
  tint(color) {
    this.fillStyle = color;
  },
  roundRect(x) {
    this.rect(x, 50, 8, 8);
  },
};

function addHelpers(window) {
  Object.assign(window.CanvasRenderingContext2D.prototype, HELPERS);
}

const entries = Object.entries(ENTRIES).flatMap(([entry, enter]) => [
  [
    `under ${entry}, styles that are listed and put back outlive a resize, as in p5`,
    (options) =>
      inWindow(async (page) => {
        const twins = await enter(page, options);
        await twins.frames("listed", (context, frame) => {
          context.fillStyle = "lime";
          const names = namesOf(context);
          const kept = names
            .map((name) => [name, context[name]])
            .filter(([, value]) => !["object", "function"].includes(typeof value));
          Object.assign(context.canvas, { width: 120, height: 120 });
          Object.assign(context, Object.fromEntries(kept));
          shape(context, frame);
          return names;
        });
        twins.assertPlanned();
      }),
  ],
  ...["before", "after"].map((when) => [
    `helpers that are added ${when} ${entry} build paths and set styles`,
    (options) =>
      inWindow(async (page) => {
        if (when === "before") addHelpers(page.window);
        const twins = await enter(page, options);
        if (when === "after") addHelpers(page.window);
        Object.assign(twins.real, HELPERS);
        await twins.frames("helpers", (context, frame) => {
          context.tint("red");
          context.trace(frame);
          context.roundRect(frame);
          context.fill();
        });
        twins.assertPlanned();
      }),
  ]),
]);

/** Firefox has no WebGL with no display. There, `texImage2D` copies to a 2D context that has no hooks. */
function standInForWebGl(window) {
  if (newCanvas().getContext("webgl")) return;
  window.WebGLRenderingContext.prototype.texImage2D = function (canvas) {
    this.drawImage(canvas, 0, 0);
  };
}

/** Each gives a picture of what `canvas` holds at the call. */
const READERS = {
  "drawImage, as in p5's get"(canvas, { context }) {
    const copy = context(129, 96);
    copy.drawImage(canvas, 0, 0);
    return copy.canvas;
  },
  createImageBitmap: (canvas, { window }) => window.createImageBitmap(canvas),
  VideoFrame: (canvas, { window }) => new window.VideoFrame(canvas, { timestamp: 0 }),
  texImage2D(canvas, { window }) {
    const copy = plain(newCanvas());
    const gl = window.document.createElement("canvas").getContext("webgl");
    if (!gl) {
      window.WebGLRenderingContext.prototype.texImage2D.call(copy, canvas);
      return copy.canvas;
    }
    const [texture, image] = [gl.createTexture(), copy.createImageData(128, 96)];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, 128, 96, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(image.data.buffer));
    copy.putImageData(image, 0, 0);
    return copy.canvas;
  },
};
const readers = Object.entries(READERS).map(([name, read]) => [
  `under install, ${name} reads the draws of the same task`,
  (options) =>
    inWindow(async (page) => {
      standInForWebGl(page.window);
      const twins = await ENTRIES.install(page, options);
      for (let frame = 0; frame < 3; frame++) {
        twins.each((context) => shape(context, frame * 30));
        const [picture, copy] = [await read(twins.ours.canvas, page), plain()];
        copy.drawImage(picture, 0, 0);
        picture.close?.();
        await new Twins(copy, twins.real, options).compare(name);
      }
      twins.assertPlanned();
    }),
]);

export const members = bothWays({
  ...Object.fromEntries([...entries, ...readers]),

  async "a context that was scaled before wrapping draws in its place"(options) {
    const twins = await Twins.of(options, { prepare: (context) => context.scale(2, 2) });
    await twins.frames("scaled", shape);
    twins.assertPlanned();
  },

  "under install, calls through the prototype are drawn in order and in the context's state": (options) =>
    inWindow(async (page) => {
      const twins = await ENTRIES.install(page, options);
      await twins.frames("prototype", (context, frame) => {
        const { prototype } = context.constructor;
        Reflect.set(prototype, "fillStyle", "red", context);
        shape(context, frame);
        context.fillStyle = "blue";
        prototype.fillRect.call(context, 10, 10, 30, 8);
      });
      twins.assertPlanned();
    }),
});
