// The same random calls, over several frames, on a real context and on a wrapped one.

import { assert, progress } from "/harness/page.js";
import { PROPERTIES, program } from "./calls.js";
import {
  HEIGHT,
  WIDTH,
  around,
  assertAlike,
  imageOf,
  newCanvas,
  pixelsOf,
  plain,
  wrapped,
} from "./common.js";

const SEEDS = Number(new URLSearchParams(location.search).get("seeds") ?? 120);
const DRAWS = /^(fill|stroke|draw|clearRect)/;

async function art() {
  const context = plain(newCanvas(32, 32));
  const shade = context.createLinearGradient(0, 0, 32, 32);
  shade.addColorStop(0, "#fc0");
  shade.addColorStop(1, "#04f8");
  context.fillStyle = shade;
  context.fillRect(0, 0, 32, 32);
  context.clearRect(8, 8, 8, 12);
  const [bitmap, image] = [await createImageBitmap(context.canvas), await imageOf(context.canvas)];
  return [bitmap, bitmap, image, image, context.canvas];
}

function outcome(context, { name, args, value }) {
  try {
    const result = args ? context[name](...args) : void (context[name] = value);
    return result instanceof TextMetrics ? result.width : typeof result === "object" ? "an object" : result;
  } catch (error) {
    return `${error.name} was thrown`;
  }
}

function assertSameState(context, real, where) {
  for (const name of PROPERTIES) {
    // After a `save`, Chromium gives an empty string for the spacing that it goes on using.
    if (name === "letterSpacing" && real[name] === "") continue;
    assert(context[name] === real[name], `${where}: ${name} is ${context[name]}, not ${real[name]}`);
  }
  assert(context.getLineDash().join() === real.getLineDash().join(), `${where}: the dashes differ`);
  // A browser may multiply in single precision.
  const [found, expected] = [context.getTransform(), real.getTransform()];
  const close = [..."abcdef"].every(
    (key) => Math.abs(found[key] - expected[key]) < 1e-4 * (1 + Math.abs(expected[key])),
  );
  assert(close, `${where}: the transform is ${found}, not ${expected}`);
}

/** The bound at each pixel: 3, with 1.5 for each draw that changed it and 16 for each edge there. */
class Bounds {
  levels = new Float32Array(WIDTH * HEIGHT).fill(3);
  before = new Uint32Array(WIDTH * HEIGHT);

  afterDraw(real) {
    const now = new Uint32Array(pixelsOf(real).buffer);
    const [changed, edged] = [new Set(), new Set()];
    now.forEach((value, pixel) => value !== this.before[pixel] && changed.add(pixel));
    for (const pixel of changed) {
      this.levels[pixel] += 1.5;
      around(pixel, WIDTH, HEIGHT, (other) => changed.has(other) || edged.add(pixel).add(other));
    }
    for (const pixel of edged) this.levels[pixel] += 16;
    this.before = now;
  }
}

async function compare(seed, options, images, totals) {
  const [real, context] = [plain(), await wrapped(options)];
  const { calls, clears } = program(seed, images);
  let bounds = new Bounds();
  try {
    // The third frame is moved by whole pixels, so that what was baked is used in another place.
    for (const [frame, shift] of [0, 0, 5, 5].entries()) {
      for (const each of [real, context]) {
        for (let depth = 0; depth < 20; depth++) each.restore();
        if (clears) each.clearRect(0, 0, WIDTH, HEIGHT);
        for (let depth = 0; depth < 8; depth++) each.save();
        each.translate(shift, shift);
      }
      if (clears) bounds = new Bounds();
      for (const [index, call] of calls.entries()) {
        const where = `seed ${seed}, frame ${frame}, call ${index} (${call.name} ${call.args ?? call.value})`;
        const [found, expected] = [outcome(context, call), outcome(real, call)];
        assert(found === expected, `${where}: ${found}, not ${expected}`);
        if (frame === 0) assertSameState(context, real, where);
        if (call.args && DRAWS.test(call.name)) bounds.afterDraw(real);
      }
      await Promise.resolve();
      for (const name of Object.keys(totals)) totals[name] += context.stats[name];
      await assertAlike(
        `${options.strategy} seed ${seed} frame ${frame}`,
        context,
        real,
        (pixel) => bounds.levels[pixel],
      );
    }
  } finally {
    context.dispose();
  }
}

export const differential = Object.fromEntries(
  ["auto", "bake"].map((strategy) => [
    `random calls do what they do on a real context, under ${strategy}`,
    async () => {
      const [images, totals, failures] = [await art(), { direct: 0, copied: 0, passed: 0, unchanged: 0 }, []];
      // Under these costs, four frames are enough for some draws to be baked and others not.
      const [measured, free] = [(await wrapped()).profile, { per_call: 0, per_pixel: 0 }];
      const profile = { ...measured, bake: free };
      for (let seed = 1; seed <= SEEDS; seed++) {
        if (seed % 20 === 0) await progress(`seed ${seed}`);
        await compare(seed + (strategy === "bake" ? 1000 : 0), { strategy, profile }, images, totals).catch(
          (error) => failures.push(error.message),
        );
      }
      assert(failures.length === 0, `${failures.length} seeds failed:\n${failures.slice(0, 30).join("\n")}`);
      assert(
        totals.direct > SEEDS && totals.passed > SEEDS && totals.copied > 0,
        `too little was tried: ${JSON.stringify(totals)}`,
      );
    },
  ]),
);
