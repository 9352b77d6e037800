// A spare canvas through which a frame is timed to its last pixel. The page's canvas is never read.

import { ownContext } from "../../spare.js";
import type { Context } from "../record/state.js";
import type { Session } from "../session.js";

/** Firefox gives a smaller canvas no GPU. */
const LEAST_SIDE = 128;

/** One of the same kind as the session's canvas, and as large if it is to be drawn on. */
export function newSpare(session: Session, isDrawnOn: boolean): Context {
  const { real, realm, driver, opaque } = session;
  const [width, height] = [session.width, session.height].map((side) =>
    isDrawnOn ? side : Math.min(side, LEAST_SIDE),
  );
  const canvas = real.canvas.ownerDocument?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
  const attributes = { willReadFrequently: driver.isInSoftware, alpha: !opaque };
  const spare = ownContext(Object.assign(canvas, { width, height }), attributes);
  // Under `install`, the prototype would have this very flush made again.
  Object.setPrototypeOf(spare, realm.native);
  // Its memory is found now, and not in a timing.
  spare.fillRect(0, 0, width, height);
  return spare;
}

/** Returns once `spare` is drawn, and `real` too if it is given. It throws if either is tainted. */
export function finish(spare: Context, real?: Context): void {
  // Drawing from a canvas makes it finish, and unlike a read moves it nowhere.
  if (real) spare.drawImage(real.canvas, 0, 0, 1, 1, 0, 0, 1, 1);
  spare.getImageData(0, 0, 1, 1);
}
