// What every draw goes through on its way to the tape.

import { Flag } from "../../wasm/layout.js";
import type { Box } from "../record/matrix.js";
import { Blend, type State } from "../record/state.js";
import type { Session } from "../session.js";

/** In place of flags. */
export const enum Verdict {
  /** It can change no pixel. */
  Drop = -1,
  /** The browser has to be given the call as it is. */
  Pass = -2,
}

/** Beyond these, in device pixels, the engine's single precision would misplace a draw. */
const [LARGEST, FARTHEST] = [1e6, 1e9];
/** A canvas that is cleared in a camera's coordinates is missed by rounding errors, far below this. */
const NOISE = 1e-6;

/**
 * The flags for a draw in the current state, or a verdict. It reaches `extent` from `x`, `y`, and
 * `flags` says whether it is a fill or a stroke.
 */
export function admit(session: Session, flags: number, x: number, y: number, extent: number): number {
  const { state } = session;
  const { blend, filter, stretch } = state;
  session.beforeDraw();
  if (flags & Flag.Stroke) extent += state.lineWidth * Math.max(state.miterLimit, 1);
  const distance = (Math.abs(x) + Math.abs(y)) * stretch + Math.abs(state.e) + Math.abs(state.f);
  if (!(extent * stretch < LARGEST && distance < FARTHEST) || obstacleIn(state)) return Verdict.Pass;
  const isUnbounded = blend >= Blend.FirstUnbounded;
  if (!(Math.abs(state.determinant) > 1e-20)) return isUnbounded ? Verdict.Pass : Verdict.Drop;
  const alpha = flags & Flag.Fill ? state.fillAlpha : flags & Flag.Stroke ? state.strokeAlpha : 1;
  if (alpha * state.alpha === 0 && !isUnbounded) {
    session.ledger.stats.culled++;
    return Verdict.Drop;
  }
  if (blend > Blend.Lighter && (blend >= Blend.FirstForeign || session.opaque))
    flags |= Flag.ForeignBlend | Flag.OwnMix;
  if (filter) flags |= Flag.Filter | ownMix(blend);
  // A shadow and its shape blend one after the other, and only two blends let a bake stand for both.
  if (state.castsShadow) flags |= Flag.Shadow | ownMix(blend);
  // A browser blends anew wherever a hairline meets itself, which no faded bake can match.
  if (flags & Flag.Stroke && state.lineWidth * stretch < 1.5) flags |= ownMix(blend);
  if (isUnbounded) {
    flags |= filter ? Flag.Unbounded | Flag.Unkeyed : Flag.Unbounded;
    session.ledger.pass("blend that reaches the whole canvas");
  }
  return flags;
}

/** What the state holds that no record can, if anything. */
function obstacleIn({ extras, filter }: State): string | undefined {
  return filter && Number.isNaN(filter.reach) ? "filter that depends on the page" : extras.unknown;
}

/** The flags for a draw whose parts overlap. */
export function ownMix(blend: number): number {
  return blend > Blend.Lighter ? Flag.OwnMix | Flag.ForeignBlend : Flag.OwnMix;
}

/** Acts on a verdict. */
export function decline(session: Session, verdict: number, name: string, given: ArrayLike<unknown>): void {
  if (verdict !== Verdict.Pass) return;
  const isOnOldPath = session.isPathInherited && (name === "fill" || name === "stroke");
  const usual = isOnOldPath ? "path that was begun while it had stepped aside" : "extreme coordinates";
  session.pass(obstacleIn(session.state) ?? usual, name, given);
}

export function covers({ width, height }: Session, box: Box | undefined): boolean {
  return box !== undefined && Math.max(box[0], box[1], width - box[2], height - box[3]) <= NOISE;
}
