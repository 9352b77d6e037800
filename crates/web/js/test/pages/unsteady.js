// A browser may draw a shape differently once it is moved by whole pixels, as it is in a bake. This
// finds where, with no prebake in it: by running the program again on plain canvases, moved.

import { HEIGHT, WIDTH, around, newCanvas, pixelsOf, plain } from "./common.js";
import { beginFrame, outcome } from "./player.js";

/** Far apart in size, since what differs is the rounding of single precision. */
const MOVES = [1, 3, 7, 14, 29, 61, 100, 190, 400, -1, -3, -7, -14, -29, -43].flatMap((far) => [
  [far, 0],
  [0, far],
  [far, far],
]);
/** Less than this is the rounding of colours. */
const LEVELS = 3;
const CURVE_WIDTH = 29;
/** A GPU rounds by the size of its target, so some moves are on a canvas as large as a page of bakes. */
const PAGE_SIDE = 1024;

/** A plain context whose picture lies `x`, `y` further on. */
function moved(x, y) {
  const context = plain(x === y ? newCanvas(PAGE_SIDE, PAGE_SIDE) : newCanvas(WIDTH + x, HEIGHT + y));
  const { setTransform } = CanvasRenderingContext2D.prototype;
  const shift = (sign) => {
    const { a, b, c, d, e, f } = context.getTransform();
    setTransform.call(context, a, b, c, d, e + sign * x, f + sign * y);
  };
  context.setTransform = (...given) => {
    shift(-1);
    try {
      setTransform.apply(context, given);
    } finally {
      shift(1);
    }
  };
  context.resetTransform = () => setTransform.call(context, 1, 0, 0, 1, x, y);
  context.resetTransform();
  return context;
}

function play(context, script, last, kit) {
  for (let frame = 0; frame <= last; frame++) {
    beginFrame(context, script, frame);
    for (const call of script.calls) outcome(context, kit, call, frame);
  }
  return context;
}

/** The picture of `frame` on a canvas that the CPU draws. */
export function softwarePicture(script, frame, kit) {
  return pixelsOf(play(newCanvas().getContext("2d", { willReadFrequently: true }), script, frame, kit));
}

/** A GPU multisamples all the draws of a batch that has a curve in it, as a page of bakes may. */
function curveInMargin(context) {
  for (let depth = 0; depth < 40; depth++) context.restore();
  CanvasRenderingContext2D.prototype.resetTransform.call(context);
  context.stroke(new Path2D("M2 2 C25 2 2 25 25 25"));
}

function movedPicture(script, frame, kit, x, y) {
  const [context, cropped] = [play(moved(x, y), script, frame, kit), plain()];
  if (x >= CURVE_WIDTH) curveInMargin(context);
  cropped.drawImage(context.canvas, -x, -y);
  context.canvas.width = 0;
  return pixelsOf(cropped);
}

/** Those of `pixels` at or beside which the browser's picture of `frame` depends on its place. */
export function unsteady(pixels, script, frame, newKit, expected) {
  const proven = new Set();
  for (const [x, y] of MOVES) {
    if (proven.size === pixels.length) break;
    const found = movedPicture(script, frame, newKit(), x, y);
    const isShown = (pixel) => pixel % WIDTH >= -x && Math.floor(pixel / WIDTH) >= -y;
    const differs = (pixel) =>
      isShown(pixel) &&
      [0, 1, 2, 3].some((at) => Math.abs(found[pixel * 4 + at] - expected[pixel * 4 + at]) > LEVELS);
    for (const pixel of pixels) around(pixel, WIDTH, HEIGHT, (near) => differs(near) && proven.add(pixel));
  }
  return proven;
}

/** Those of `pixels` that a filled path's outline crosses. A browser may draw nothing at all of a sliver. */
export function onOutlines(pixels, script, frame, newKit) {
  if (pixels.length === 0) return [];
  const [context, kit, found] = [plain(), newKit(), new Set()];
  for (let each = 0; each <= frame; each++) {
    beginFrame(context, script, each);
    for (const call of script.calls) {
      outcome(context, kit, call, each);
      if (call.name !== "fill" || (script.clears && each < frame)) continue;
      context.save();
      context.resetTransform();
      Object.assign(context, { lineWidth: Math.SQRT2, lineJoin: "round" }).setLineDash([]);
      for (const pixel of pixels)
        if (context.isPointInStroke((pixel % WIDTH) + 0.5, Math.floor(pixel / WIDTH) + 0.5)) found.add(pixel);
      context.restore();
    }
  }
  return found;
}
