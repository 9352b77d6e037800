// The same program on a plain context and on a planned one, drawn directly and baked.

import { assert } from "/harness/page.js";
import { wrap } from "prebake";
import { failWith, newCanvas, pixelsOf } from "./common.js";

/** A grid keeps the engine on when nothing is baked. Programs here draw on whole pixels. */
const WAYS = { directly: { strategy: "direct", snap: 1 }, baked: { strategy: "bake", snap: 0 } };
/** A bake is rounded to eight bits once more than a draw is. */
const ROUNDING = 2;

/** Makes two tests of each, which are given the options to plan with. */
export function bothWays(tests) {
  return Object.fromEntries(
    Object.entries(tests).flatMap(([name, test]) =>
      Object.entries(WAYS).map(([way, options]) => [`${name}, ${way}`, () => test(options)]),
    ),
  );
}

export class Twins {
  /** `prepare` is given each context before either is planned. */
  static async of(options, { prepare, attributes, document, plan = wrap } = {}) {
    const [ours, real] = [0, 1].map(() => {
      const canvas = document?.createElement("canvas") ?? newCanvas();
      return Object.assign(canvas, { width: 128, height: 96 }).getContext("2d", {
        willReadFrequently: false,
        ...attributes,
      });
    });
    for (const each of [ours, real]) prepare?.(each);
    await plan(ours.canvas, options);
    return new Twins(ours, real, options);
  }

  constructor(ours, real, { strategy }) {
    Object.assign(this, { ours, real, bakes: strategy === "bake" });
  }

  each(action) {
    return [this.ours, this.real].map(action);
  }

  /** Compares the pixels, which must not be blank, and returns them as a string. */
  async compare(name) {
    const [found, expected] = this.each(pixelsOf);
    assert(expected.some(Boolean), `${name}: nothing was drawn`);
    const at = found.findIndex((value, index) => Math.abs(value - expected[index]) > ROUNDING);
    if (at >= 0)
      await failWith(name, this.ours, this.real, `pixel ${at >> 2} has ${found[at]}, not ${expected[at]}`);
    return expected.join();
  }

  /** Compares several frames, and what `draw` returns in each. Returns the last picture. */
  async frames(name, draw, count = 3) {
    let picture;
    for (let frame = 0; frame < count; frame++) {
      const [found, expected] = this.each((context) => {
        context.clearRect(0, 0, 128, 96);
        return String(draw(context, frame));
      });
      this.ours.flush();
      picture = await this.compare(`${name} ${frame}`);
      assert(found === expected, `${name}: frame ${frame} gave ${found}, not ${expected}`);
    }
    return picture;
  }

  /** That the last frame went the way that was asked for. */
  assertPlanned() {
    const { copied, direct, unchanged, passed } = this.ours.stats;
    assert(passed === 0 && (this.bakes ? copied : direct) + unchanged > 0, String(this.ours.explain()));
  }

  assertPassed(cause) {
    const explanation = String(this.ours.explain());
    assert(this.ours.stats.copied === 0 && explanation.includes(cause), explanation);
  }
}
