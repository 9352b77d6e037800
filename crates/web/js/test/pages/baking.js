// Each habit of Canvas programs is baked once, wherever it moves, and looks as the browser draws it.

import { assert } from "/harness/page.js";
import { assertAlike, frame, imageOf, newCanvas, plain, solid, wrapped } from "./common.js";

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle cx="10" cy="10" r="8" fill="teal"/></svg>`;
const svg = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(SVG)}` });
await svg.decode();
const [sheet, image] = [solid("#28c"), await imageOf(solid("gold"))];
const pin = new Path2D("M0 0 L-9 -22 A10 10 0 1 1 9 -22 Z");

function saved(context, x, y, draw) {
  context.save();
  context.translate(x, y);
  draw();
  context.restore();
}

const HABITS = {
  "a turned canvas": (c, x, y) => saved(c, x, y, () => (c.rotate(0.5), c.drawImage(sheet, 0, 0, 30, 30))),
  "an SVG image": (c, x, y) => c.drawImage(svg, x, y, 36, 36),
  "a gradient that is made for each draw"(c, x, y) {
    c.fillStyle = c.createRadialGradient(x, y, 0, x, y, 18);
    c.fillStyle.addColorStop(0, "white");
    c.fillStyle.addColorStop(1, "#f000");
    c.fillRect(x - 18, y - 18, 36, 36);
  },
  "a pattern": (c, x, y) =>
    saved(c, x, y, () =>
      Object.assign(c, { fillStyle: c.createPattern(image, "repeat") }).fillRect(0, 0, 30, 20),
    ),
  "a Path2D that is filled and stroked": (c, x, y) =>
    saved(c, x, y, () => (Object.assign(c, { fillStyle: "red", lineWidth: 3 }).fill(pin), c.stroke(pin))),
  "a shadow": (c, x, y) =>
    saved(c, 0, 0, () =>
      Object.assign(c, { shadowColor: "blue", shadowBlur: 8, shadowOffsetX: 5 }).fillRect(x, y, 20, 14),
    ),
  "a filter": (c, x, y) =>
    saved(c, 0, 0, () => Object.assign(c, { filter: "blur(2px) sepia(1)" }).drawImage(image, x, y)),
  "a picture in a round clip": (c, x, y) =>
    saved(
      c,
      0,
      0,
      () => (c.beginPath(), c.arc(x, y, 15, 0, 7), c.clip(), c.drawImage(image, x - 15, y - 15, 30, 30)),
    ),
  "squeezed text": (c, x, y) => c.fillText("squeezed tight", x, y, 40),
  "spaced text from right to left": (c, x, y) =>
    saved(c, 0, 0, () =>
      Object.assign(c, { letterSpacing: "2px", direction: "rtl" }).fillText("שלום 12", x + 30, y),
    ),
  "a move and a full arc, filled and stroked"(c, x, y) {
    c.beginPath();
    c.moveTo(x + 12, y);
    c.arc(x, y, 12, 0, 2 * Math.PI);
    Object.assign(c, { fillStyle: "gold" }).fill();
    c.stroke();
  },
  "a path that is built under another transform"(c, x, y) {
    saved(c, x, y, () => (c.scale(2, 1), c.beginPath(), c.arc(0, 0, 9, 0, 5)));
    c.stroke();
  },
};

const testOf = ([name, draw]) => [
  `${name} is one bake`,
  async () => {
    const { profile } = await wrapped();
    // Whatever this machine measures, a copy is to be cheap.
    const costs = { ...profile, copy: { per_call: 1, per_pixel: 0 }, bake: { per_call: 0, per_pixel: 0 } };
    const [context, real] = [await wrapped({ snap: "rigid", profile: costs }), plain()];
    let baked = 0;
    for (let step = 0; step < 40; step++) {
      for (const each of [context, real]) frame(each, () => draw(each, 30 + step, 45));
      baked += context.stats.baked;
    }
    const { copied, direct, passed } = context.stats;
    assert(
      baked === 1 && copied === 1 && direct + passed === 0,
      `${baked} bakes, then\n${context.explain()}`,
    );
    // A turned picture may snap by part of a pixel.
    await assertAlike(name, context, real, () => (name.includes("turned") ? 70 : 38));
  },
];

export const baking = {
  ...Object.fromEntries(Object.entries(HABITS).map(testOf)),

  async "a move and a full arc are a circle, unless a stroke would show the line between them"() {
    const context = await wrapped();
    frame(context, () => {
      context.moveTo(3, 4);
      context.arc(40, 40, 12, 0, 7);
      context.fill();
    });
    assert(context.explain().rows[0].kind === "circle", String(context.explain()));
    const [turned, real] = [await wrapped({ snap: "rigid", strategy: "bake" }), plain()];
    for (const each of [turned, real]) {
      saved(
        each,
        40,
        40,
        () => (each.rotate(Math.PI / 2), each.moveTo(0, 0), each.arc(0, 0, 20, 0, 7), each.stroke()),
      );
    }
    await assertAlike("spoke", turned, real, () => 20.5);
  },

  async "a bake leaves out the transparent margin of its source"() {
    const [context, real, sparse] = [await wrapped({ strategy: "bake" }), plain(), plain(newCanvas(120, 90))];
    sparse.fillRect(50, 40, 12, 9);
    for (const each of [context, real]) frame(each, () => each.drawImage(sparse.canvas, 3, 2));
    const [{ bytes }] = context.explain().rows;
    assert(bytes > 0 && bytes < 20 * 20 * 4, String(context.explain()));
    await assertAlike("trimmed", context, real, () => 0);
  },

  async "an outer clip is applied once, however many clips are inside it"() {
    const context = await wrapped({ strategy: "direct", snap: "rigid" });
    const { prototype } = CanvasRenderingContext2D;
    const { clip } = prototype;
    let clips = 0;
    prototype.clip = function (...given) {
      clips++;
      clip.apply(this, given);
    };
    try {
      frame(context, () => {
        context.roundRect(2, 2, 120, 90, 9);
        context.clip();
        for (let cell = 0; cell < 20; cell++) HABITS["a picture in a round clip"](context, 30 + cell, 40);
      });
    } finally {
      prototype.clip = clip;
    }
    assert(clips === 21, `${clips} clips were applied`);
  },
};
