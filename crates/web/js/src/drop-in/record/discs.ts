// One path that is many discs, as `moveTo` and `arc` for each node of a graph. As a whole it never repeats, and
// a browser is slow to fill it. In an opaque colour it is the same as its discs drawn one by one, which do repeat.

import { EllipseAt, Flag, PositionAt, Step } from "../../wasm/layout.js";
import type { Path } from "./path.js";
import { Blend, type State } from "./state.js";

/** The numbers of a move and an arc. */
const DISC_NUMBERS = 1 + PositionAt.End + 1 + EllipseAt.End;
/** From the start of those to the arc's operands. */
export const ARC_AT = 1 + PositionAt.End + 1;
const FEWEST_DISCS = 8;
/** A shadow, a filter or the even-odd rule would make the discs depend on each other. */
const PLAIN = Flag.Fill | Flag.Stroke | Flag.OwnMix;

/** Where the disc after that at `start` begins. */
export function afterDisc({ data, length }: Path, start: number): number {
  const end = start + DISC_NUMBERS;
  return end < length && data[end] === Step.Close ? end + 1 : end;
}

/** Whether a draw of `path` with these flags can be made a disc at a time. */
export function isOpaqueDiscs(path: Path, flags: number, state: State): boolean {
  const { data, length } = path;
  if (length < FEWEST_DISCS * DISC_NUMBERS || (flags & ~PLAIN) !== 0) return false;
  const isOpaque =
    flags & Flag.Fill
      ? state.fillRgb >= 0 && state.fillAlpha === 1
      : state.strokeRgb >= 0 && state.strokeAlpha === 1;
  if (!isOpaque || state.alpha < 1 || state.blend !== Blend.SourceOver) return false;
  for (let start = 0; start < length; start = afterDisc(path, start)) {
    const arc = start + ARC_AT;
    const isDisc =
      start + DISC_NUMBERS <= length &&
      data[start] === Step.Move &&
      data[arc - 1] === Step.Ellipse &&
      data[arc + EllipseAt.EndAngle] - data[arc + EllipseAt.StartAngle] >= 2 * Math.PI;
    // Two that wind opposite ways would cancel.
    if (!isDisc || data[arc + EllipseAt.Backwards] !== data[ARC_AT + EllipseAt.Backwards]) return false;
  }
  return true;
}
