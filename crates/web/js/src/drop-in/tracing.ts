// The calls that build the current path, and clip by it.

import { Step } from "../codes.js";
import { place } from "./native.js";
import { trace } from "./path.js";
import { Properties, SESSION, refuse } from "./properties.js";
import type { Session } from "./session.js";
import { type Box, type Context, Matrix } from "./state.js";

const { abs } = Math;

/** For a number that must be finite, and adds nothing to a step's size. */
function sizeless(value: number): number {
  return Number.isFinite(+value) ? 0 : NaN;
}

export class Tracing extends Properties {
  beginPath(): void {
    this[SESSION].path.clear();
  }

  closePath(): void {
    this[SESSION].path.step(Step.Close, this[SESSION].state, 0);
  }

  moveTo(x: number, y: number): void {
    if (arguments.length < 2) return refuse(this[SESSION], "moveTo", arguments);
    const { path, state } = this[SESSION];
    if (path.step(Step.Move, state, abs(x) + abs(y))) path.add2(x, y);
  }

  lineTo(x: number, y: number): void {
    if (arguments.length < 2) return refuse(this[SESSION], "lineTo", arguments);
    const { path, state } = this[SESSION];
    if (path.step(Step.Line, state, abs(x) + abs(y))) path.add2(x, y);
  }

  quadraticCurveTo(ax: number, ay: number, x: number, y: number): void {
    if (arguments.length < 4) return refuse(this[SESSION], "quadraticCurveTo", arguments);
    const { path, state } = this[SESSION];
    if (path.step(Step.Quad, state, abs(ax) + abs(ay) + abs(x) + abs(y))) path.add4(ax, ay, x, y);
  }

  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    if (arguments.length < 6) return refuse(this[SESSION], "bezierCurveTo", arguments);
    const { path, state } = this[SESSION];
    if (!path.step(Step.Cubic, state, abs(ax) + abs(ay) + abs(bx) + abs(by) + abs(x) + abs(y))) return;
    path.add4(ax, ay, bx, by);
    path.add2(x, y);
  }

  arcTo(ax: number, ay: number, x: number, y: number, radius: number): void {
    if (arguments.length < 5 || radius < 0) return refuse(this[SESSION], "arcTo", arguments);
    const { path, state } = this[SESSION];
    if (!path.step(Step.ArcTo, state, abs(ax) + abs(ay) + abs(x) + abs(y) + abs(radius))) return;
    path.add4(ax, ay, x, y);
    path.add(radius);
  }

  arc(x: number, y: number, radius: number, start: number, end: number, backwards?: boolean): void {
    if (arguments.length < 5 || radius < 0) return refuse(this[SESSION], "arc", arguments);
    const { path, state } = this[SESSION];
    if (!path.step(Step.Ellipse, state, abs(x) + abs(y) + abs(radius) + sizeless(start) + sizeless(end)))
      return;
    path.add4(x, y, radius, radius);
    path.add4(0, start, end, backwards ? 1 : 0);
  }

  ellipse(
    x: number,
    y: number,
    rx: number,
    ry: number,
    angle: number,
    start: number,
    end: number,
    backwards?: boolean,
  ): void {
    if (arguments.length < 7 || rx < 0 || ry < 0) return refuse(this[SESSION], "ellipse", arguments);
    const { path, state } = this[SESSION];
    if (
      !path.step(
        Step.Ellipse,
        state,
        abs(x) + abs(y) + abs(rx) + abs(ry) + sizeless(angle) + sizeless(start) + sizeless(end),
      )
    )
      return;
    path.add4(x, y, rx, ry);
    path.add4(angle, start, end, backwards ? 1 : 0);
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (arguments.length < 4) return refuse(this[SESSION], "rect", arguments);
    const { path, state } = this[SESSION];
    if (path.step(Step.Rect, state, abs(x) + abs(y) + abs(width) + abs(height)))
      path.add4(x, y, width, height);
  }

  roundRect(x: number, y: number, width: number, height: number, radii: Radius | Iterable<Radius> = 0): void {
    if (arguments.length < 4) return refuse(this[SESSION], "roundRect", arguments);
    const given =
      typeof radii === "object" && radii !== null && Symbol.iterator in radii ? [...radii] : [radii];
    const corners = given.map((radius) =>
      typeof radius === "object" ? [+(radius?.x ?? 0), +(radius?.y ?? 0)] : [+radius, +radius],
    );
    const all = corners.flat();
    if (all.length < 2 || all.length > 8 || all.some((radius) => radius < 0)) {
      return refuse(this[SESSION], "roundRect", [x, y, width, height, given]);
    }
    const { path, state } = this[SESSION];
    const size = all.reduce(
      (sum, radius) => sum + sizeless(radius),
      abs(x) + abs(y) + abs(width) + abs(height),
    );
    if (!path.step(Step.RoundRect, state, size)) return;
    path.add4(x, y, width, height);
    const [first, second = first, third = first, fourth = second] = corners;
    for (const [across, down] of [first, second, third, fourth]) path.add2(across, down);
  }

  clip(first?: Path2D | CanvasFillRule, second?: CanvasFillRule): void {
    const session = this[SESSION];
    const { path, state } = session;
    const outline = first instanceof Path2D ? new Path2D(first) : undefined;
    const given = outline ? second : first;
    const rule = (given === undefined ? "nonzero" : `${given as string}`) as CanvasFillRule;
    if ((rule !== "nonzero" && rule !== "evenodd") || (!outline && arguments.length > 1))
      return refuse(session, "clip", arguments);

    const { data } = path;
    const outer = state.clip;
    const own =
      !outline &&
      path.isOnly(Step.Rect) &&
      wholePixels(session, path.first.box(data[1], data[2], data[3], data[4]));
    if (own && (!outer || outer.box) && state.isPlacedAs(path.first)) {
      const [x0, y0, x1, y1] = outer?.box ?? [0, 0, session.width, session.height];
      const [left, top] = [Math.max(own[0], x0), Math.max(own[1], y0)];
      const box: Box = [left, top, Math.max(left, Math.min(own[2], x1)), Math.max(top, Math.min(own[3], y1))];
      state.clip = { outer, box, apply: (context) => clipToBox(context, box) };
      return;
    }
    const [start, end, steps] = [
      new Matrix(),
      new Matrix(),
      outline ? new Float64Array() : data.slice(0, path.length),
    ];
    start.placeAs(path.first);
    end.placeAs(state);
    const apply = (context: Context): void => {
      place(context, start);
      context.beginPath();
      trace(context, steps, 0, steps.length);
      place(context, end);
      if (outline) context.clip(outline, rule);
      else context.clip(rule);
    };
    state.clip = { outer, box: undefined, apply };
  }
}

type Radius = number | DOMPointInit;

function clipToBox(context: Context, [x0, y0, x1, y1]: Box): void {
  context.resetTransform();
  context.beginPath();
  context.rect(x0, y0, x1 - x0, y1 - y0);
  context.clip();
}

/** `box` in whole pixels, if that is where its edges lie or snap to. */
export function wholePixels({ snap }: Session, box: Box | undefined): Box | undefined {
  if (!box || !(snap === 1 || box.every((edge) => abs(edge - Math.round(edge)) < 1e-4))) return undefined;
  return [Math.round(box[0]), Math.round(box[1]), Math.round(box[2]), Math.round(box[3])];
}
