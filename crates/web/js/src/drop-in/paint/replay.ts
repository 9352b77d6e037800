// Drawing a tape with no engine: nothing is snapped, culled or baked.

import { At, Code, Flag, after, geometryOf } from "../record/layout.js";
import { type Context, OPERATIONS } from "../record/state.js";
import { Start, type Tape } from "../record/tape.js";
import { hex } from "../../color.js";
import { Kept, type Painter } from "./painter.js";

/** The context must be in its default state, and is left in another. */
export function replay(real: Context, tape: Tape, painter: Painter): void {
  const { data, start } = tape;
  const { width, height } = real.canvas;
  if (start === Start.Transparent) real.clearRect(0, 0, width, height);
  else if (start >= 0) Object.assign(real, { fillStyle: hex(start) }).fillRect(0, 0, width, height);

  /** For each open scope, whether it is a clip. */
  const scopes: boolean[] = [];
  let kept = Kept.Nothing;
  for (let at = 0; at < tape.length; at = data[at] > Code.Close ? after(data, at + At.Length) : at + 1) {
    if (data[at] === Code.Open) {
      scopes.push(false);
    } else if (data[at] === Code.Close && scopes.pop()) {
      real.restore();
      kept = Kept.Nothing;
    } else if (data[at] > Code.Close) {
      const flags = data[at + At.Flags];
      if (flags & Flag.Clip) {
        scopes.push(true);
        real.save();
      }
      const paint = after(data, geometryOf(data, at));
      const isFaded = flags & (Flag.Fill | Flag.Stroke) && !(flags & Flag.OwnMix) && data[paint] >= 0;
      real.globalAlpha = data[at + At.Alpha] * (isFaded ? data[paint + 1] : 1);
      real.globalCompositeOperation = OPERATIONS[data[at + At.Blend]];
      painter.replay(real, kept, at);
      kept = Kept.Everything;
    }
  }
  for (const isClip of scopes) if (isClip) real.restore();
}

/** A draw that changes no pixel. A stream of the canvas gets a frame only when something is drawn. */
export function stir(real: Context): void {
  real.fillStyle = "#0000";
  real.fillRect(0, 0, 1, 1);
}
