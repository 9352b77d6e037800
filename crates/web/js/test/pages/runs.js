// Composing in memory: fetching its wasm, and what must stay on the canvas.

import { assert } from "/harness/page.js";
import {
  assertAlike,
  driveAside,
  frame,
  inWindow,
  pause,
  pixelsOf,
  plain,
  thrownBy,
  warningsOf,
} from "./common.js";
import { composing, dearCalls, dots } from "./composing.js";

const fetches = (window) =>
  window.performance.getEntriesByType("resource").filter(({ name }) => name.includes("drop_in_runs_bg"))
    .length;

function labels(context, step) {
  Object.assign(context, { fillStyle: "gold", font: "14px sans-serif" });
  for (let index = 0; index < 12; index++)
    context.fillText("Ada", (index * 41 + step * (index % 3)) % 100, 14 + index * 7);
}

/** Draws some frames on a planned context and the last on a plain one. */
async function played({ wrap, context }, options, draw, frames = 12) {
  const [ours, real] = [await wrap(context().canvas, options), plain()];
  let stats;
  for (let step = 0; step < frames; step++) {
    stats = frame(ours, () => draw(ours, step));
    await pause();
  }
  draw(real, frames - 1);
  return { ours, real, stats };
}

const inOwnWindows = (tests) =>
  Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, () => inWindow(test)]));

export const runs = inOwnWindows({
  async "the wasm for runs is fetched once, when a frame would gain"(inner) {
    await played(inner, { stepAside: false }, (context) => context.fillRect(0, 0, 9, 9));
    await played(inner, { ...(await dearCalls(inner)), runs: false }, dots);
    assert(fetches(inner.window) === 0, "it was fetched for nothing");
    const { ours, stats } = await played(inner, await composing(inner), dots);
    assert(fetches(inner.window) === 1 && stats.calls <= 2, JSON.stringify(stats));
    assert(
      ours.explain().rows.some(({ reason }) => /stamp/i.test(reason)),
      String(ours.explain()),
    );
  },

  async "without that wasm it warns once, and draws on"(inner) {
    const options = { ...(await dearCalls(inner)), runsWasmUrl: "/missing.wasm" };
    const warnings = await warningsOf(inner.window, async () => {
      const { ours, real } = await played(inner, options, dots, 60);
      await pause(300);
      await assertAlike("no runs", ours, real, () => 22);
    });
    assert(warnings.length === 1 && warnings[0].includes("runsWasmUrl"), warnings.join());
  },

  async "text is stamped with the browser's own pixels"(inner) {
    const { ours, real, stats } = await played(inner, await composing(inner), labels);
    assert(stats.rasterized === 12, JSON.stringify(stats));
    await assertAlike("stamped text", ours, real, () => 3);
  },

  async "a thing that repeats looks the same in a run and out of one"(inner) {
    const options = await composing(inner);
    const [within, without] = [
      await played(inner, options, dots),
      await played(inner, { ...options, runs: false }, dots),
    ];
    assert(within.stats.rasterized > 0 && without.stats.rasterized === 0, "they went the same way");
    const [found, expected] = [within.ours, without.ours].map(pixelsOf);
    const error = found.reduce((most, value, at) => Math.max(most, Math.abs(value - expected[at])), 0);
    assert(error <= 6, `they differ by ${error}`);
  },

  async "a hairline's sharp corner grows no spike"(inner) {
    const { ours, real, stats } = await played(inner, await composing(inner), (context, step) => {
      for (let left = 10; left < 120; left += 28) {
        context.beginPath();
        context.moveTo(left, 80);
        context.lineTo(left + 9 + step / 20, 20);
        context.lineTo(left + 20, 80);
        context.stroke();
      }
    });
    const inkAbove = (context) =>
      pixelsOf(context)
        .slice(0, 19 * 4 * context.canvas.width)
        .some(Boolean);
    assert(stats.rasterized === 4 && !inkAbove(real) && !inkAbove(ours), JSON.stringify(stats));
  },

  async "paths that cross a rectangular clip off the grid are composed, and fade at its edges"(inner) {
    const { ours, real, stats } = await played(inner, await composing(inner), (context, step) => {
      for (let top = 4; top < 90; top += 22) {
        context.save();
        context.beginPath();
        context.rect(10.25, top + 0.5, 99.5, 15.25);
        context.clip();
        context.beginPath();
        context.moveTo(-9 - step, top - 3);
        context.lineTo(140, top - 2 - step / 9);
        context.lineTo(140, top + 19);
        context.lineTo(0, top + 19);
        context.fill();
        context.restore();
      }
    });
    assert(stats.rasterized === 4 && stats.calls <= 2, JSON.stringify(stats));
    const alphaAt = (x, y) => ours.getImageData(x, y, 1, 1).data[3];
    const found = [
      alphaAt(9, 9),
      alphaAt(10, 9),
      alphaAt(50, 4),
      alphaAt(50, 9),
      alphaAt(109, 19),
      alphaAt(50, 20),
    ];
    assert(
      [0, 191, 128, 255, 143, 0].every((level, at) => Math.abs(found[at] - level) <= 1),
      found.join(),
    );
    await assertAlike("clipped paths", ours, real, () => 19);
  },

  async "the lone lines of one hairline each blend where they cross, as the browser's do"(inner) {
    const { ours, real, stats } = await played(inner, await composing(inner), (context, step) => {
      for (let left = 10.5; left < 120; left += 28) {
        context.strokeStyle = "#00000080";
        context.beginPath();
        context.moveTo(left, 10.5);
        context.lineTo(left, 60 + step);
        context.moveTo(left - 8, 30.5);
        context.lineTo(left + 8, 30.5);
        context.stroke();
      }
    });
    const [found, expected] = [ours, real].map((context) => context.getImageData(10, 30, 1, 1).data[3]);
    assert(stats.rasterized === 4 && Math.abs(found - expected) <= 3, `${found} for ${expected}`);
  },

  async "rounded corners are composed, by arcTo and by roundRect"(inner) {
    const { ours, real, stats } = await played(inner, await composing(inner), (context, step) => {
      const width = 40 + step / 3;
      for (const top of [6, 50]) {
        context.beginPath();
        context.roundRect(6, top, width, 36, [4, { x: 14, y: 8 }, 30, 0]);
        context.fill();
        context.beginPath();
        context.moveTo(66, top);
        context.arcTo(66 + width, top, 66 + width, top + 36, 12);
        context.arcTo(66 + width, top + 36, 66, top + 20, 7);
        context.fill();
      }
    });
    assert(stats.rasterized === 4 && stats.copied === 0, JSON.stringify(stats));
    await assertAlike("rounded corners", ours, real, () => 19);
  },

  async "an opaque path of many discs is planned disc by disc, and a translucent one whole"(inner) {
    const discs = (color) => (context, step) => {
      context.fillStyle = color;
      context.beginPath();
      for (let index = 0; index < 12; index++) {
        const [x, y] = [12 + index * 9, 30 + ((index * step) % 7)];
        context.moveTo(x + 6, y);
        context.arc(x, y, 6, 0, 2 * Math.PI);
      }
      context.fill();
    };
    const options = await composing(inner, { snap: "rigid" });
    for (const [color, draws] of [
      ["#28c", 12],
      ["#28c8", 1],
    ]) {
      const { ours, real, stats } = await played(inner, options, discs(color));
      assert(stats.direct + stats.copied === draws, JSON.stringify(stats));
      await assertAlike(`discs in ${color}`, ours, real, () => 35);
    }
  },

  async "new Path2Ds are composed, long ones and copies too, and leave an inherited path alone"(inner) {
    const options = await composing(inner);
    await inner.install({ ...options, stepAside: true });
    const draw = (context, step) => {
      for (let top = 10; top < 90; top += 20) {
        const path = new inner.window.Path2D();
        for (let x = 0; x <= 128; x++) path.lineTo(x, top + 5 * Math.sin((x + step) / 9));
        const area = new inner.window.Path2D(path);
        area.lineTo(128, top + 9);
        area.lineTo(0, top + 9);
        context.fill(area);
      }
    };
    const ours = inner.context();
    ours.rect(3, 3, 4, 4);
    driveAside(ours);
    assert(ours.stats.steppedAside, "it did not step aside");
    await inner.wrap(ours.canvas, options);
    let stats;
    for (let step = 0; step < 12; step++) stats = frame(ours, () => draw(ours, step));
    assert(stats.rasterized === 4, String(ours.explain()));
    await inner.wrap(ours.canvas, { ...options, runs: false });
    frame(ours, () => draw(ours, 11));
    assert(ours.isPointInPath(5, 5) && !ours.isPointInPath(50, 17), "the current path has changed");
  },

  async "a browser that falsifies reads keeps its own draws on the canvas"(inner) {
    const options = await composing(inner);
    let reads = 0;
    for (const { prototype } of [
      inner.window.OffscreenCanvasRenderingContext2D,
      inner.window.CanvasRenderingContext2D,
    ]) {
      const { getImageData } = prototype;
      prototype.getImageData = function (...area) {
        const image = getImageData.apply(this, area);
        if (this.canvas.isHonest) return image;
        reads++;
        image.data.forEach((value, at) => (image.data[at] = value ^ (at % 7 === 0 ? 64 : 0)));
        return image;
      };
    }
    const { ours, real, stats } = await played(inner, options, labels);
    assert(reads > 0 && stats.rasterized === 0, `${reads} reads, ${JSON.stringify(stats)}`);
    ours.canvas.isHonest = true;
    await assertAlike("falsified reads", ours, real, () => 3);
  },

  async "a picture from another origin stays on the canvas, and taints it"(inner) {
    // The same server under its other name.
    const image = Object.assign(new inner.window.Image(), {
      src: `http://localhost:${location.port}/art/bee.png`,
    });
    await image.decode();
    const { ours, stats } = await played(inner, await composing(inner), (context, step) => {
      for (let index = 0; index < 6; index++) context.drawImage(image, index * 20 + step, 9, 18, 18);
      dots(context, step);
    });
    assert(stats.rasterized > 0 && stats.calls >= 6, JSON.stringify(stats));
    assert(thrownBy(() => ours.getImageData(0, 0, 1, 1)) === "SecurityError", "the canvas could be read");
  },

  async "a panned frame keeps its pixels, unless that is switched off"(inner) {
    const map = (context, step) => {
      for (let index = 0; index < 900; index++) {
        context.fillStyle = ["#28c", "#fc08", "teal"][index % 3];
        context.beginPath();
        context.arc(((index * 37) % 601) - step * 3, ((index * 91) % 499) - step, 4, 0, 2 * Math.PI);
        context.fill();
      }
    };
    const [options, large] = [await composing(inner), { ...inner, context: () => inner.context(400, 300) }];
    const [on, off] = [
      await played(large, options, map, 16),
      await played(large, { ...options, reuse: false }, map, 16),
    ];
    assert(on.stats.unchanged > on.stats.rasterized && off.stats.unchanged === 0, String(on.ours.explain()));
    assert(pixelsOf(on.ours).join() === pixelsOf(off.ours).join(), "the pixels differ");
  },
});
