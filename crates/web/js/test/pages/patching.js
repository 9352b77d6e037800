// Pages that patch the context, or reach it from another window.

import { assert } from "/harness/page.js";
import { wrap } from "prebake";
import { assertPixel, frame, inWindow, plain, wrapped } from "./common.js";

const [RED, NONE] = [
  [255, 0, 0, 255],
  [0, 0, 0, 0],
];

/** Has `context` count its calls of these methods. */
function spy(context, names) {
  const calls = [];
  for (const name of names) {
    const method = context[name];
    context[name] = function (...given) {
      calls.push(name);
      return method.apply(this, given);
    };
  }
  return calls;
}

function helper(x, y) {
  this.beginPath();
  this.rect(x, y, 8, 8);
  return this;
}

const patchedContexts = Object.fromEntries(
  ["before", "after"].map((when) => [
    `a method that is patched ${when} wrap is called once, and its draw is made`,
    async () => {
      const context = plain();
      if (when === "after") await wrapped({}, context.canvas);
      const calls = spy(context, ["fillRect", "save", "restore", "setTransform"]);
      if (when === "before") await wrapped({}, context.canvas);
      for (const x of [10, 30]) {
        context.fillStyle = "red";
        context.fillRect(x, 0, 8, 8);
        context.flush();
        assertPixel(context, x + 4, 4, RED);
      }
      assert(calls.join() === "fillRect,fillRect", calls.join());
    },
  ]),
);

const helpers = Object.fromEntries(
  ["install", "wrap"].flatMap((entry) =>
    ["before", "after"].map((when) => [
      `a page's own roundRect, added ${when} ${entry}, is the one that is called`,
      () =>
        inWindow(async (page) => {
          const { prototype } = page.window.CanvasRenderingContext2D;
          if (when === "before") prototype.roundRect = helper;
          if (entry === "install") await page.install();
          const context = page.context();
          if (entry === "wrap") await page.wrap(context.canvas);
          if (when === "after") prototype.roundRect = helper;
          context.fillStyle = "red";
          assert(
            frame(context, () => context.roundRect(10, 0).fill()).passed === 0,
            String(context.explain()),
          );
          assertPixel(context, 14, 4, RED);
          assertPixel(context, 4, 4, NONE);
        }),
    ]),
  ),
);

export const patching = {
  ...patchedContexts,
  ...helpers,

  "text on a canvas of another document is never baked without that document's fonts": () =>
    inWindow(async ({ context }) => {
      const ours = await wrap(context().canvas, { strategy: "bake" });
      const { baked, passed } = frame(ours, () => ours.fillText("Ada", 10, 20));
      assert(baked === 0 && passed === 1, String(ours.explain()));
    }),
};
