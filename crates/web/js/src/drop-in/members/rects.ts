// Rectangles, and the calls that clear the whole canvas.

import { Code, Flag } from "../record/layout.js";
import { Blend } from "../record/state.js";
import { Start } from "../record/tape.js";
import { SESSION, type Session } from "../session.js";
import { admit, covers, decline } from "./admit.js";
import { forward } from "./forward.js";

const { abs, min } = Math;

function write(session: Session, flags: number, x: number, y: number, width: number, height: number): void {
  const { tape, state } = session;
  tape.begin(Code.Rect, flags, state, x, y);
  tape.add(2);
  tape.add2(width, height);
  tape.end(flags, state, session.ticket);
}

/** Starts the tape afresh if a rectangle hides all that was drawn before, and says whether it does. */
function hidesAll(
  session: Session,
  start: number,
  x: number,
  y: number,
  width: number,
  height: number,
): boolean {
  const { state, tape } = session;
  const isLarge = (abs(width) + abs(height)) * state.stretch >= session.width + session.height;
  if (!isLarge || tape.clips.length > 0 || !covers(session, state.box(x, y, width, height))) return false;
  session.beforeDraw();
  if (!session.rehearsing) tape.rewind(start);
  return true;
}

/** As the planner rounds: what falls just short of a half goes up with it. */
function onGrid(value: number, step: number): number {
  return Math.round(value / step + 1 / 512) * step;
}

/** Moves an edge so that the outside of a line along it lies on the grid. */
function snapLine(edge: number, width: number, scale: number, offset: number, step: number): number {
  const half = onGrid(width * abs(scale), step) / 2;
  return (onGrid(edge * scale + offset - half, step) + half - offset) / scale;
}

export class Rects {
  declare [SESSION]: Session;

  clearRect(x: number, y: number, width: number, height: number): void {
    const session = this[SESSION];
    if (arguments.length < 4 || session.isAside()) return forward(session, "clearRect", arguments);
    if (!Number.isFinite((x = +x) + (y = +y) + (width = +width) + (height = +height))) return;
    if (width === 0 || height === 0 || hidesAll(session, Start.Transparent, x, y, width, height)) return;
    const { stretch, determinant, e, f } = session.state;
    if (!(
      (abs(x) + abs(y) + abs(width) + abs(height)) * stretch + abs(e) + abs(f) < 1e6 &&
      abs(determinant) > 1e-20
    )) {
      return void session.pass("extreme coordinates", "clearRect", [x, y, width, height]);
    }
    session.beforeDraw();
    write(session, session.opaque ? Flag.Clear | Flag.ForeignBlend : Flag.Clear, x, y, width, height);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const session = this[SESSION];
    const { state } = session;
    if (arguments.length < 4 || session.isAside()) return forward(session, "fillRect", arguments);
    if (!Number.isFinite((x = +x) + (y = +y) + (width = +width) + (height = +height))) return;
    const isOpaque =
      state.fillRgb >= 0 && state.alpha * state.fillAlpha === 1 && state.blend === Blend.SourceOver;
    if (
      isOpaque &&
      !state.filter &&
      !state.extras.unknown &&
      hidesAll(session, state.fillRgb, x, y, width, height)
    )
      return;
    const flags = admit(session, Flag.Fill, x, y, abs(width) + abs(height));
    if (flags < 0) return decline(session, flags, "fillRect", [x, y, width, height]);
    if (width * height === 0 && !(flags & Flag.Unbounded)) return;
    write(session, flags, min(x, x + width), min(y, y + height), abs(width), abs(height));
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    const session = this[SESSION];
    if (arguments.length < 4 || session.isAside()) return forward(session, "strokeRect", arguments);
    if (!Number.isFinite((x = +x) + (y = +y) + (width = +width) + (height = +height))) return;
    const flags = admit(session, Flag.Stroke, x, y, abs(width) + abs(height));
    if (flags < 0) return decline(session, flags, "strokeRect", [x, y, width, height]);
    const { a, b, c, d, e, f, lineWidth } = session.state;
    const { step } = session.settings;
    if (step === 0 || b !== 0 || c !== 0 || min(abs(width * a), abs(height * d)) < step * 2) {
      return write(session, flags, x, y, width, height);
    }
    const [left, right] = [x, x + width].map((edge) => snapLine(edge, lineWidth, a, e, step));
    const [top, bottom] = [y, y + height].map((edge) => snapLine(edge, lineWidth, d, f, step));
    write(session, flags, left, top, Math.fround(right - left), Math.fround(bottom - top));
  }
}
