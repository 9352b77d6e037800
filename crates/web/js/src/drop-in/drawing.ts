// The calls that change pixels. Each goes on the tape, or else to the real context with its cause.

import { Code, Rule } from "../codes.js";
import { SESSION, refuse } from "./properties.js";
import type { Session } from "./session.js";
import { wrapped } from "./sources.js";
import { type Box, Matrix } from "./state.js";
import { Tracing, wholePixels } from "./tracing.js";

const { abs, min } = Math;
const IDENTITY = new Matrix();
const MOVED = new Matrix();
/** A circle or a turned rectangle that is larger than this, in device pixels, is drawn as a path. */
const LARGEST_SHAPE = 2000;
const DESTINATION_OUT = 5;

function pass(
  session: Session,
  cause: string,
  name: string,
  given: ArrayLike<unknown>,
  withPath = false,
): void {
  const real = session.pass(cause, withPath);
  if (real) Reflect.apply(Reflect.get(real, name) as () => void, real, given);
}

/** Why a fill or a stroke cannot be planned. */
function hindrance(
  session: Session,
  stroked: boolean,
  x: number,
  y: number,
  extent: number,
): string | undefined {
  const { state } = session;
  if ((stroked ? state.strokeRgb : state.fillRgb) < 0) return "gradient, pattern or wide colour";
  return session.hindrance(x, y, stroked ? extent + state.lineWidth * Math.max(state.miterLimit, 1) : extent);
}

function covers(session: Session, box: Box | undefined): boolean {
  return (
    box !== undefined && box[0] <= 0 && box[1] <= 0 && box[2] >= session.width && box[3] >= session.height
  );
}

function drawPath(session: Session, stroked: boolean, evenOdd: boolean): string | undefined {
  const { path, state, tape } = session;
  const { data } = path;
  if (path.length === 0) return undefined;
  if (!path.regular || !path.first.isPlacedAs(state)) return "path under several transforms";
  const cause = hindrance(session, stroked, data[1], data[2], path.extent);
  if (cause !== undefined) return cause;
  const isCircle = path.isCircle();
  if (isCircle && !stroked && state.isUniform && data[3] * state.stretch < LARGEST_SHAPE) {
    if (data[3] === 0) return undefined;
    tape.shape(Code.Circle, false, state, data[1], data[2]);
    tape.add(data[3]);
    return undefined;
  }
  // The centre of a ring snaps as that of a disc does, so that the two stay together.
  const matrix = isCircle && session.snap > 0 ? snappedAt(session, data[1], data[2]) : state;
  tape.shape(Code.Path, stroked, state, data[1], data[2], matrix);
  tape.add(evenOdd ? Rule.EvenOdd : Rule.NonZero);
  tape.addCounted(data, path.length);
  return undefined;
}

/** As the planner rounds: what falls just short of a half goes up with it. */
function onGrid(value: number, step: number): number {
  return Math.round(value / step + 1 / 512) * step;
}

/** The transform, moved so that it takes `x`, `y` to the grid. */
function snappedAt({ state, snap }: Session, x: number, y: number): Matrix {
  const { a, b, c, d, e, f } = state;
  const [across, down] = [a * x + c * y, b * x + d * y];
  MOVED.place(a, b, c, d, onGrid(across + e, snap) - across, onGrid(down + f, snap) - down);
  return MOVED;
}

/** Moves an edge so that the outside of a line along it lies on the grid. */
function snapLine(edge: number, width: number, scale: number, offset: number, step: number): number {
  const half = onGrid(width * abs(scale), step) / 2;
  return (onGrid(edge * scale + offset - half, step) + half - offset) / scale;
}

function drawText(
  session: Session,
  stroked: boolean,
  text: string,
  x: number,
  y: number,
  limit: unknown,
): string | undefined {
  const { state, tape } = session;
  if (limit !== undefined || state.extras.textual || session.rightToLeft) return "text setting";
  if (!Number.isFinite(x + y)) return undefined;
  const label = session.fonts.label(text, state, session);
  const { box } = label;
  const cause = hindrance(session, stroked, x, y, box[2] - box[0] + box[3] - box[1]);
  if (cause !== undefined) return cause;
  tape.shape(Code.Text, stroked, state, x, y);
  tape.add2(tape.labels.push(label) - 1, label.id);
  tape.add4(box[0], box[1], box[2], box[3]);
  tape.add(text.length);
  return undefined;
}

export class Drawing extends Tracing {
  clearRect(x: number, y: number, width: number, height: number): void {
    const session = this[SESSION];
    const { state, tape } = session;
    if (arguments.length < 4) return refuse(session, "clearRect", arguments);
    if (!Number.isFinite(+x + +y + +width + +height)) return;
    const exact = state.box(+x, +y, +width, +height);
    const box = covers(session, exact)
      ? ([0, 0, session.width, session.height] as const)
      : wholePixels(session, exact);
    const whole = covers(session, box) && !state.clip;
    if (!box || session.obstacle || (state.clip && !state.clip.box) || (session.opaque && !whole)) {
      return pass(session, session.obstacle ?? "clear that is not whole pixels", "clearRect", arguments);
    }
    session.wake();
    if (whole) {
      if (!session.rehearsing) tape.rewind(0, 0);
      return;
    }
    const [left, top] = [Math.max(box[0], 0), Math.max(box[1], 0)];
    const [across, down] = [min(box[2], session.width) - left, min(box[3], session.height) - top];
    if (across <= 0 || down <= 0) return;
    tape.begin(Code.Rect, IDENTITY, state.clip?.box, left, top, 1, DESTINATION_OUT, 0);
    tape.add2(across, down);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const session = this[SESSION];
    const { state, tape } = session;
    if (arguments.length < 4) return refuse(session, "fillRect", arguments);
    if (!Number.isFinite((x = +x) + (y = +y) + (width = +width) + (height = +height))) return;
    const extent = abs(width) + abs(height);
    const cause = hindrance(session, false, x, y, extent);
    if (cause !== undefined) return pass(session, cause, "fillRect", [x, y, width, height]);
    if (width === 0 || height === 0) return;
    const hides =
      extent * state.stretch >= session.width + session.height && state.alpha * state.fillAlpha === 1;
    if (
      hides &&
      state.blend === 0 &&
      !state.clip &&
      !session.rehearsing &&
      covers(session, state.box(x, y, width, height))
    ) {
      return tape.rewind(state.fillRgb, 1);
    }
    if ((state.b !== 0 || state.c !== 0) && extent * state.stretch > LARGEST_SHAPE) {
      return tape.rectangle(false, state, x, y, width, height);
    }
    tape.shape(Code.Rect, false, state, min(x, x + width), min(y, y + height));
    tape.add2(abs(width), abs(height));
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    const session = this[SESSION];
    const { state, tape } = session;
    if (arguments.length < 4) return refuse(session, "strokeRect", arguments);
    if (!Number.isFinite((x = +x) + (y = +y) + (width = +width) + (height = +height))) return;
    const cause =
      width * height === 0 ? "flat rectangle" : hindrance(session, true, x, y, abs(width) + abs(height));
    if (cause !== undefined) return pass(session, cause, "strokeRect", [x, y, width, height]);
    const { a, b, c, d, e, f, lineWidth } = state;
    const { snap } = session;
    if (snap === 0 || b !== 0 || c !== 0 || min(abs(width * a), abs(height * d)) < snap * 2) {
      return tape.rectangle(true, state, x, y, width, height);
    }
    const [left, top] = [snapLine(x, lineWidth, a, e, snap), snapLine(y, lineWidth, d, f, snap)];
    const [right, bottom] = [
      snapLine(x + width, lineWidth, a, e, snap),
      snapLine(y + height, lineWidth, d, f, snap),
    ];
    tape.rectangle(true, state, left, top, Math.fround(right - left), Math.fround(bottom - top));
  }

  fill(rule?: unknown): void {
    const usual = arguments.length < 2 && (rule === undefined || rule === "nonzero" || rule === "evenodd");
    const session = this[SESSION];
    // Some blends clear the canvas even for an empty path.
    const cause = !usual
      ? "Path2D"
      : session.state.blend < 0
        ? "blend mode"
        : drawPath(session, false, rule === "evenodd");
    if (cause !== undefined) pass(session, cause, "fill", arguments, !(rule instanceof Path2D));
  }

  stroke(): void {
    const usual = arguments.length === 0;
    const session = this[SESSION];
    const cause = !usual ? "Path2D" : session.state.blend < 0 ? "blend mode" : drawPath(session, true, false);
    if (cause !== undefined) pass(session, cause, "stroke", arguments, usual);
  }

  fillText(text: string, x: number, y: number, limit?: number): void {
    if (arguments.length < 3) return refuse(this[SESSION], "fillText", arguments);
    const cause = drawText(this[SESSION], false, `${text}`, +x, +y, limit);
    if (cause !== undefined) pass(this[SESSION], cause, "fillText", arguments);
  }

  strokeText(text: string, x: number, y: number, limit?: number): void {
    if (arguments.length < 3) return refuse(this[SESSION], "strokeText", arguments);
    const cause = drawText(this[SESSION], true, `${text}`, +x, +y, limit);
    if (cause !== undefined) pass(this[SESSION], cause, "strokeText", arguments);
  }

  measureText(text: string): TextMetrics {
    const session = this[SESSION];
    if (arguments.length < 1) refuse(session, "measureText", arguments);
    if (session.state.extras.textual || session.rightToLeft) return session.synced().measureText(text);
    session.wake();
    return session.fonts.label(`${text}`, session.state, session).metrics;
  }

  drawImage(
    image: CanvasImageSource,
    p: number,
    q: number,
    r: number,
    s: number,
    t: number,
    u: number,
    v: number,
    w: number,
  ): void {
    const session = this[SESSION];
    const count = arguments.length;
    const source = count === 3 || count === 5 || count === 9 ? session.sources.find(image) : "unusual image";
    let cause: string | undefined;
    if (typeof source === "string") {
      cause = source;
    } else {
      const part = count === 9;
      const x = +(part ? t : p);
      const y = +(part ? u : q);
      const width = part ? +v : count === 5 ? +r : source.width;
      const height = part ? +w : count === 5 ? +s : source.height;
      const left = part ? +p : 0;
      const top = part ? +q : 0;
      const across = part ? +r : source.width;
      const down = part ? +s : source.height;
      const usual = min(width, height, across, down) > 0 && abs(left) + abs(top) + across + down < 1e6;
      cause = usual ? session.hindrance(x, y, width + height) : "empty or reversed rectangle";
      if (cause === undefined) {
        const { state, tape } = session;
        // Most of a large map is off the canvas, and need not even be written down.
        const reach = (width + height) * state.stretch + 2;
        const deviceX = state.a * x + state.c * y + state.e;
        const deviceY = state.b * x + state.d * y + state.f;
        if (min(deviceX, deviceY, session.width - deviceX, session.height - deviceY) < -reach) {
          session.culled++;
          return;
        }
        const id = session.sources.idOf(source, state.smoothing ? state.quality : 0);
        tape.begin(Code.Sprite, state, state.clip?.box, x, y, state.alpha, state.blend, id);
        tape.add2(width, height);
        tape.add4(left, top, across, down);
        tape.add(state.smoothing ? 1 : 0);
        return;
      }
    }
    wrapped.get(image)?.flush();
    pass(session, cause, "drawImage", arguments);
  }
}
