// Rectangles, and the calls that clear the whole canvas.

import { snapLine } from "../../wasm/drop_in.js";
import { Code, ExtentAt, Flag, Start } from "../../wasm/layout.js";
import { isRunning } from "../load.js";
import { Blend, type State } from "../record/state.js";
import { SESSION, type Session } from "../session.js";
import { admit, covers, decline } from "./admit.js";
import { forward } from "./forward.js";

const { abs, min } = Math;

function write(session: Session, flags: number, x: number, y: number, width: number, height: number): void {
  const { tape, state } = session;
  tape.begin(Code.Rect, flags, state, x, y);
  const at = tape.claimGeometry(ExtentAt.End);
  tape.data[at + ExtentAt.Width] = width;
  tape.data[at + ExtentAt.Height] = height;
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

/** What a fill in this state leaves, whatever was there: a colour, or a `Start`. */
function leftBy(state: State): number {
  if (state.fillRgb < 0 || state.filter || state.extras.unknown) return Start.Keep;
  const alpha = state.alpha * state.fillAlpha;
  if (alpha === 1 && state.blend === Blend.SourceOver) return state.fillRgb;
  // Each of these blends makes nothing of a transparent source.
  const erases = alpha === 0 && state.blend >= Blend.FirstUnbounded && state.blend < Blend.FirstUnknown;
  return erases && !state.castsShadow ? Start.Transparent : Start.Keep;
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
    const start = leftBy(state);
    if (start !== Start.Keep && hidesAll(session, start, x, y, width, height)) return;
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
    if (step === 0 || !isRunning() || b !== 0 || c !== 0 || min(abs(width * a), abs(height * d)) < step * 2) {
      return write(session, flags, x, y, width, height);
    }
    // The browser strokes the rectangle that it is given, so its sides are snapped beforehand.
    const snapped = (edge: number, scale: number, offset: number): number =>
      (snapLine(step, edge * scale + offset, lineWidth * abs(scale)) - offset) / scale;
    const [left, right] = [snapped(x, a, e), snapped(x + width, a, e)];
    const [top, bottom] = [snapped(y, d, f), snapped(y + height, d, f)];
    write(session, flags, left, top, Math.fround(right - left), Math.fround(bottom - top));
  }
}
