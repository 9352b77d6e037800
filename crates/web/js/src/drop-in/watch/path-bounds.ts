// A `Path2D` will not say where it lies, so it is stroked on a spare canvas: first from far away, then
// closer and closer. A stroke with round ends shows even a part that is far smaller than a pixel.

import type { Box } from "../record/matrix.js";
import { readBack } from "./readback.js";

/** Nothing is known of a path beyond this distance from its origin. */
export const HORIZON = 1 << 16;
const SIDE = 128;
const MOST_LOOKS = 5;
/** The least width of the stroke, in the spare's pixels. */
const THINNEST = 2;

/** The box around a path, if it can be found. */
export function boundsOf(path: Path2D): Box | undefined {
  let view: Box = [-HORIZON, -HORIZON, HORIZON, HORIZON];
  let found: Box | undefined;
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const seen = look(path, view);
    if (!seen || (seen === "nothing" && found)) return undefined;
    // A browser may drop a path that has shrunk to a point.
    if (seen === "nothing") view = [view[0] / 32, view[1] / 32, view[2] / 32, view[3] / 32];
    else if (span((found = seen)) * 2 > span(view)) break;
    else view = seen;
  }
  return found;
}

/** The box around its stroke with mitred joins, whose tips may reach anywhere within `worst`. */
export function mitredBoundsOf(path: Path2D, worst: Box, width: number, limit: number): Box {
  const seen = look(path, worst, width, limit);
  return typeof seen === "object" ? inflated(seen, span(worst) / 64) : worst;
}

export function inflated([left, top, right, bottom]: Box, by: number): Box {
  return [left - by, top - by, right + by, bottom + by];
}

function span([left, top, right, bottom]: Box): number {
  return Math.max(right - left, bottom - top);
}

/** The box around the ink in and about `view`, unless that leaves the spare or cannot be read. */
function look(path: Path2D, view: Box, width = 0, miterLimit = 0): Box | "nothing" | undefined {
  const border = THINNEST * 2;
  const scale = (SIDE - border * 2) / span(view);
  const [e, f] = [border - view[0] * scale, border - view[1] * scale];
  const pixels = readBack(SIDE, SIDE, (context) => {
    const placed = new Path2D();
    placed.addPath(path, { a: scale, d: scale, e, f });
    const lineJoin = miterLimit ? "miter" : "round";
    Object.assign(context, {
      lineWidth: Math.max(width * scale, THINNEST),
      lineCap: "round",
      lineJoin,
      miterLimit,
    });
    context.stroke(placed);
    // An outline that lies wholly beyond the view shows only by what it encloses.
    // oxlint-disable-next-line unicorn/no-array-fill-with-reference-type -- it is no array
    context.fill(placed);
  });
  if (typeof pixels !== "object") return undefined;
  const { ink } = pixels;
  if (!ink) return "nothing";
  if (Math.min(ink[0], ink[1]) === 0 || Math.max(ink[2], ink[3]) === SIDE) return undefined;
  return [(ink[0] - e) / scale, (ink[1] - f) / scale, (ink[2] - e) / scale, (ink[3] - f) / scale];
}
