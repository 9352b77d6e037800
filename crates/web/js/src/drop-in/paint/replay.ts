// Drawing a tape with no engine: nothing is snapped, culled or baked.

import { hex } from "../../color.js";
import { Code, Flag, HeaderAt, Kept, PaintAt, Start } from "../../wasm/layout.js";
import { afterGeometry, geometryOf, next } from "../record/layout.js";
import { type Context, OPERATIONS } from "../record/state.js";
import { type Tape } from "../record/tape.js";
import { type Painter } from "./painter.js";

/** Makes the clear that the tape starts with, if it has one. */
export function begin(real: Context, { start }: Tape): void {
  const { width, height } = real.canvas;
  if (start === Start.Transparent) real.clearRect(0, 0, width, height);
  else if (start >= 0) Object.assign(real, { fillStyle: hex(start) }).fillRect(0, 0, width, height);
}

/**
 * Makes the tape's draws, or those whose numbers are `wanted`. The context must be in its default
 * state, and is left in another.
 */
export function replay(
  real: Context,
  tape: Tape,
  painter: Painter,
  wanted?: (draw: number) => boolean,
): void {
  const { data } = tape;
  /** For each open scope, where its clip is, or -1. So many of them have been applied. */
  const scopes: number[] = [];
  let [applied, draws, kept, alpha, blend] = [0, 0, Kept.Nothing, 1, 0];
  function leave(): void {
    const isClip = (scopes.pop() ?? -1) >= 0;
    if (applied <= scopes.length) return;
    applied--;
    if (!isClip) return;
    real.restore();
    [kept, alpha, blend] = [Kept.Nothing, NaN, NaN];
  }
  for (let at = 0; at < tape.length; at = next(data, at)) {
    if (data[at] === Code.Skip) continue;
    if (data[at] === Code.Open) scopes.push(-1);
    else if (data[at] === Code.Close) leave();
    else if (data[at + HeaderAt.Flags] & Flag.Clip) scopes.push(at);
    else if (!wanted || wanted(draws++)) {
      for (; applied < scopes.length; applied++) {
        if (scopes[applied] < 0) continue;
        real.save();
        painter.replay(real, Kept.Nothing, scopes[applied]);
        kept = Kept.Everything;
      }
      const flags = data[at + HeaderAt.Flags];
      const paint = afterGeometry(data, geometryOf(data, at));
      const isFaded =
        flags & (Flag.Fill | Flag.Stroke) && !(flags & Flag.OwnMix) && data[paint + PaintAt.Value] >= 0;
      const faded = data[at + HeaderAt.Alpha] * (isFaded ? data[paint + PaintAt.Alpha] : 1);
      // Setting either costs about as much as a small draw.
      if (faded !== alpha) real.globalAlpha = alpha = faded;
      if (data[at + HeaderAt.Blend] !== blend)
        real.globalCompositeOperation = OPERATIONS[(blend = data[at + HeaderAt.Blend])];
      painter.replay(real, kept, at);
      kept = Kept.Everything;
    }
  }
  while (scopes.length > 0) leave();
}

/** A draw that changes no pixel. A stream of the canvas gets a frame only when something is drawn. */
export function stir(real: Context): void {
  real.fillStyle = "#0000";
  real.fillRect(0, 0, 1, 1);
}
