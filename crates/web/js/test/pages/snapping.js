// The default snapping may move a thing, and never reshapes it.

import { assert } from "/harness/page.js";
import { assertPixel, frame, imageOf, newCanvas, pixelsOf, plain, solid, wrapped } from "./common.js";

const WIDTH = 240;

/** The coverage of a picture's columns, from row `top` up to `bottom`. */
function columns(context, top = 0, bottom = 40) {
  const [pixels, sums] = [pixelsOf(context), Array(WIDTH).fill(0)];
  for (let at = top * WIDTH; at < bottom * WIDTH; at++) sums[at % WIDTH] += pixels[at * 4 + 3] / 255;
  return sums;
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const middle = (values) => total(values.map((value, x) => value * (x + 0.5))) / total(values);
const spread = (values) => Math.max(...values) - Math.min(...values);
const steps = (count, each) => Array.from({ length: count }, (_, index) => each(index));

function drifting(context, x, draw) {
  frame(context, () => {
    context.save();
    context.translate(x, 0);
    draw();
    context.restore();
  });
}

function disc(context, x, y, radius, end = 2 * Math.PI) {
  context.beginPath();
  context.arc(x, y, radius, 0, end);
}

/** A wedge whose weight lies far from its origin. */
function needle(context, angle) {
  context.translate(30, 20);
  context.rotate(angle);
  context.beginPath();
  context.moveTo(8, 0);
  context.lineTo(17, -4);
  context.lineTo(17, 4);
  context.fill();
  context.resetTransform();
}

const TESTS = {
  "thin bars and scaled rules keep their widths"(context) {
    for (const [scale, width, pitch] of [
      [1, 1.5, 6.7],
      [1.5, 1, 5],
    ]) {
      frame(context, () => {
        context.scale(scale, scale);
        steps(25, (index) => context.fillRect(3 + index * pitch, 0, width, 20));
        context.resetTransform();
      });
      const row = columns(context, 5, 6);
      const starts = steps(25, (index) => Math.floor((3 + index * pitch) * scale) - 1);
      const widths = starts.map((start) => total(row.slice(start, start + 5)));
      assert(
        widths.every((each) => Math.abs(each - 1.5) < 0.07),
        widths.join(),
      );
    }
  },

  "narrow gaps stay open"(context) {
    frame(context, () => steps(60, (index) => context.fillRect(2 + index * 3.3, 0, 2.7, 20)));
    const row = columns(context, 5, 6);
    const gaps = steps(59, (index) => Math.floor(5 + index * 3.3)).map(
      (x) => 3 - total(row.slice(x - 1, x + 2)),
    );
    assert(
      gaps.every((gap) => gap > 0.3),
      gaps.join(),
    );
  },

  "a small square that drifts stays as bright, and small discs have the browser's areas"(context) {
    const areas = steps(
      20,
      (index) => (
        frame(context, () => context.fillRect(9 + index * 0.13, 9 + index * 0.07, 1.5, 1.5)),
        total(columns(context))
      ),
    );
    assert(spread(areas) < 0.1, areas.join());
    const real = plain(newCanvas(WIDTH, 40));
    for (const radius of steps(12, (index) => 0.7 + index / 10)) {
      const [found, expected] = [context, real].map(
        (each) => (frame(each, () => (disc(each, 9.25, 9.5, radius), each.fill())), total(columns(each))),
      );
      assert(Math.abs(found / expected - 1) < 0.03, `at a radius of ${radius}, ${found} is not ${expected}`);
    }
  },

  "what is drawn under one origin moves as one, by half a pixel at most"(context) {
    const places = steps(20, (index) => {
      drifting(context, 20 + index * 0.137, () => {
        context.fillRect(0.3, 0, 12, 10);
        disc(context, 6.6, 25, 8, 5);
        context.fill();
      });
      return [middle(columns(context, 0, 12)), middle(columns(context, 14, 40))];
    });
    assert(spread(places.map(([rect, path]) => path - rect)) < 0.15, places.join(" "));
    assert(
      places.every(([rect], index) => Math.abs(rect - 26.3 - index * 0.137) < 0.63),
      places.join(" "),
    );
  },

  "an offset of one half stays, and arcs stay on their rings"(context) {
    frame(context, () => {
      context.translate(0.5, 0.5);
      disc(context, 20, 8, 5);
      context.fill();
      context.beginPath();
      context.moveTo(20, 20);
      context.lineTo(20, 38);
      context.stroke();
      context.resetTransform();
    });
    const line = columns(context, 25, 26);
    assert(line[20] > 0.99 && total(line) < 1.01, line.slice(18, 23).join());
    assert(Math.abs(middle(columns(context, 0, 16)) - 20.5) < 0.05, "the disc is off the line");
    const [ring, arc] = [7, 3.5].map(
      (end) => (
        frame(context, () => (disc(context, 30.37, 19.61, 12, end), context.stroke())),
        middle(columns(context, 22, 40))
      ),
    );
    assert(Math.abs(ring - arc) < 0.05, `${ring} and ${arc}`);
  },

  "a spinning shape keeps its size, and turns to within an eighth of a pixel"(context) {
    const real = plain(newCanvas(WIDTH, 40));
    for (const angle of steps(40, (index) => 0.01 + index * 0.1571)) {
      const [found, expected] = [context, real].map(
        (each) => (frame(each, () => needle(each, angle)), columns(each)),
      );
      assert(Math.abs(middle(found) - middle(expected)) < 0.125, `it is astray at ${angle}`);
      assert(Math.abs(total(found) / total(expected) - 1) < 0.04, `its area has changed at ${angle}`);
    }
  },

  "the poses of a spinning shape repeat"(context) {
    const pictures = steps(
      300,
      (index) => (frame(context, () => needle(context, 1 + index / 3000)), columns(context).join()),
    );
    const poses = new Set(pictures).size;
    assert(poses >= 5 && poses <= 12, `a tenth of a radian has ${poses}`);
  },

  "tiles that each have a transform of their own still meet"(context) {
    const tile = solid("red");
    frame(context, () => {
      for (const x of steps(12, (index) => index * 21.4)) {
        context.setTransform(1, 0, 0, 1, x, 0);
        context.drawImage(tile, 0, 0, 21.4, 21.4);
      }
      context.resetTransform();
    });
    const row = columns(context, 5, 6);
    assert(Math.min(...row) === 1, `column ${row.indexOf(Math.min(...row))} is open`);
  },

  "a clear in a camera's coordinates leaves nothing"(context) {
    for (const camera of steps(40, (index) => 10 + index * 7.3137)) {
      context.resetTransform();
      context.fillRect(0, 0, WIDTH - 1, 40);
      context.fillRect(WIDTH - 1, 0, 1, 40);
      context.setTransform(1.1, 0, 0, 1, -camera * 1.1, 0);
      context.clearRect(camera, 0, WIDTH / 1.1, 40);
      assert(total(columns(context)) === 0, `something is left at ${camera}`);
    }
  },

  async "an image and a canvas step together"(context) {
    const [hat, body] = [await imageOf(solid("red")), solid("blue")];
    for (const x of steps(12, (index) => 20 + index * 0.17)) {
      frame(context, () => (context.drawImage(hat, x, 0), context.drawImage(body, x, 20)));
      assert(middle(columns(context, 0, 16)) === middle(columns(context, 20, 36)), `they part at ${x}`);
      assertPixel(context, Math.round(x), 25, [0, 0, 255, 255]);
    }
  },
};

export const snapping = Object.fromEntries(
  Object.entries(TESTS).flatMap(([name, test]) =>
    ["direct", "bake"].map((strategy) => [
      `${name}, under ${strategy}`,
      async () => test(await wrapped({ snap: undefined, strategy }, newCanvas(WIDTH, 40))),
    ]),
  ),
);
