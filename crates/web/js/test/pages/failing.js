// Whatever goes wrong, the page's draws appear, and it is told once.

import { assert } from "/harness/page.js";
import { assertPixel, frame, inWindow, newCanvas, pause, warningsOf, wrapped, spyOnWasm } from "./common.js";
import { bothWays } from "./twins.js";

const RED = [255, 0, 0, 255];
const red = (context, x = 0) => Object.assign(context, { fillStyle: "red" }).fillRect(x, 0, 8, 8);

function assertWarned(warnings, pattern) {
  assert(warnings.length === 1 && pattern.test(warnings[0]), `the warnings were: ${warnings.join(" | ")}`);
}

/** Has ten seconds pass in a twentieth of one. */
function hurry(window) {
  const { setTimeout } = window;
  const delays = [];
  window.setTimeout = (action, delay, ...given) => {
    delays.push(delay);
    return setTimeout(action, delay === 10_000 ? 50 : delay, ...given);
  };
  return delays;
}

const STALLS = {
  "before its first byte": () => new Promise(() => {}),
  "half way": async (window) => {
    const body = new window.ReadableStream({
      start: (stream) => stream.enqueue(new window.Uint8Array([0, 97, 115, 109])),
    });
    return new window.Response(body, { headers: { "Content-Type": "application/wasm" } });
  },
};

export const failing = {
  ...bothWays({
    "when the wasm runs out of memory, every canvas draws on, with one warning": (options) =>
      inWindow(async ({ window, wrap, context: newContext }) => {
        const wasm = spyOnWasm(window);
        const contexts = [await wrap(newContext().canvas, options), await wrap(newContext().canvas, options)];
        const warnings = await warningsOf(window, async () => {
          // Pages that the allocator did not ask for are of no use to it.
          wasm.memory.grow(65_536 - wasm.memory.buffer.byteLength / 65_536);
          for (const context of contexts) {
            red(context);
            for (let count = 0; count < 90_000; count++) context.clearRect(50, 50, 1, 1);
            await pause();
            red(context, 10);
            assert(/engine failed/.test(String(context.explain())), String(context.explain()));
            context.dispose();
            red(context, 20);
            for (const x of [4, 14, 24]) assertPixel(context, x, 4, RED);
          }
        });
        assertWarned(warnings, /engine failed.*(unreachable|memory)/);
      }),

    async "an unchanged frame still reaches a stream of the canvas"(options) {
      const canvas = document.body.appendChild(newCanvas());
      canvas.getContext("2d");
      const video = Object.assign(document.createElement("video"), {
        muted: true,
        srcObject: canvas.captureStream(),
      });
      const context = await wrapped(
        { ...options, strategy: options.strategy === "bake" ? "bake" : "auto" },
        canvas,
      );
      let arrived = 0;
      video.requestVideoFrameCallback(function count() {
        arrived++;
        video.requestVideoFrameCallback(count);
      });
      document.body
        .appendChild(video)
        .play()
        .catch(() => {});
      for (let count = 0; count < 40; count++) {
        await pause(34);
        frame(context, red);
      }
      assert(context.stats.unchanged === 1, String(context.explain()));
      for (const element of [canvas, video]) element.remove();
      assert(arrived >= 20, `${arrived} frames of 40 arrived`);
    },
  }),

  async "millions of calls in one task lose no draw"() {
    for (const options of [{ stepAside: true }, { snap: 1 }]) {
      const context = await wrapped(options);
      red(context);
      for (let count = 0; count < 4_200_000; count++) context.clearRect(500, 50, 1, 1);
      red(context, 10);
      for (const x of [4, 14]) assertPixel(context, x, 4, RED);
    }
  },

  ...Object.fromEntries(
    Object.entries(STALLS).map(([name, stall]) => [
      `a download that stalls ${name} gives way after ten seconds, and can be tried again`,
      () =>
        inWindow(async ({ window, wrap, context: newContext }) => {
          const [{ fetch }, delays, { canvas }] = [window, hurry(window), newContext()];
          window.fetch = () => stall(window);
          const warnings = await warningsOf(window, async () => {
            const context = await wrap(canvas, { wasmUrl: "/prebake/drop_in_bg.wasm" });
            red(context);
            assertPixel(context, 4, 4, RED);
          });
          assertWarned(warnings, /cannot start.*(stalled|abort)/i);
          assert(delays.includes(10_000), `it waited for ${delays}`);
          window.fetch = fetch;
          const again = await wrap(canvas);
          red(again, 10);
          assert(again.stats.direct === 1, String(again.explain()));
        }),
    ]),
  ),

  "createRenderer can be tried again after it has failed": () =>
    inWindow(async ({ window, createRenderer, DrawList }) => {
      const [{ instantiate }, canvas] = [window.WebAssembly, window.document.createElement("canvas")];
      window.WebAssembly.instantiate = () => Promise.reject(new Error("no memory"));
      const error = await createRenderer(canvas, { backend: "canvas2d" }).catch((thrown) => thrown);
      assert(/no memory/.test(error.message), String(error));
      window.WebAssembly.instantiate = instantiate;
      const [renderer, list] = [await createRenderer(canvas, { backend: "canvas2d" }), new DrawList()];
      list.reset("red");
      renderer.render(list);
      assertPixel(canvas.getContext("2d"), 4, 4, RED);
    }),

  "a misspelt option is named in a warning": () =>
    inWindow(async ({ window, wrap, install, context }) => {
      assertWarned(
        await warningsOf(window, () => wrap(context().canvas, { stratgy: "bake" })),
        /stratgy.*strategy/,
      );
      assertWarned(
        await warningsOf(window, () => install({ only: () => true, snapp: 1 })),
        /no option snapp\./,
      );
    }),

  "attributes that come too late are named in a warning, and other options are honoured": () =>
    inWindow(async ({ window, wrap }) => {
      const canvas = window.document.createElement("canvas");
      const context = await wrap(canvas);
      assert(
        (await warningsOf(window, () => canvas.getContext("2d", { alpha: true }))).length === 0,
        "it warned",
      );
      assertWarned(
        await warningsOf(window, () => canvas.getContext("2d", { alpha: false })),
        /alpha cannot change/,
      );
      const again = () => wrap(canvas, { strategy: "bake", contextAttributes: { willReadFrequently: true } });
      assertWarned(await warningsOf(window, again), /willReadFrequently cannot change/);
      context.strokeRect(10, 10, 20, 20);
      assert(context.stats.copied === 1, String(context.explain()));
    }),

  "under install, a library's own attributes are honoured": () =>
    inWindow(async ({ window, install }) => {
      await install({ contextAttributes: { alpha: true } });
      const context = window.document.createElement("canvas").getContext("2d", { alpha: false });
      assertPixel(context, 4, 4, [0, 0, 0, 255]);
    }),
};
