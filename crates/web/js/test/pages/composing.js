// Making a window's drop-in compose in memory.

import { assert } from "/harness/page.js";
import { frame, pause } from "./common.js";

/** Prices at which every call costs more than sending the whole canvas. */
export async function dearCalls({ wrap, context }) {
  const { profile } = await wrap(context().canvas);
  const [dear, dearer] = [5e5, 9e5].map((per_call) => ({ per_call, per_pixel: 1 }));
  const calls = {
    copy: dear,
    rect: dear,
    circle: dear,
    path: dear,
    mirrored: dear,
    scaled: dearer,
    // This is what tells a software canvas.
    rotated: { ...dearer, per_pixel: 1e4 },
  };
  return { snap: 0, stepAside: false, bakeBudgetMs: 1e4, profile: { ...profile, ...calls } };
}

export function dots(context, step, count = 40) {
  Object.assign(context, { fillStyle: "#28c", strokeStyle: "white" });
  for (let index = 0; index < count; index++) {
    context.beginPath();
    context.arc(8 + ((index * 37 + step * (index % 3)) % 112), 8 + ((index * 23) % 80), 4, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

/** Returns options that force runs, once the wasm for them has come. */
export async function composing(inner, more) {
  const options = { ...(await dearCalls(inner)), ...more };
  const context = await inner.wrap(inner.context().canvas, options);
  for (let step = 0; frame(context, () => dots(context, step)).rasterized === 0; step++) {
    assert(step < 500, String(context.explain()));
    await pause(10);
  }
  context.dispose();
  return options;
}
