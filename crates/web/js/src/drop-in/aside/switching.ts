// The switches between planning a canvas and standing aside from it.

import { paceCalibration } from "../calibration.js";
import { Ledger } from "../ledger.js";
import type { Session } from "../session.js";
import type { Tally } from "./account.js";
import { Aside } from "./aside.js";
import { DORMANT, Dormancy, hasCheapShapes } from "./dormancy.js";
import { adoptState, handOver } from "./handover.js";

/** What the frames of a dormant canvas are taken to cost, since none is priced. */
const DORMANT_FRAME_NS = 1e6;

/** Steps aside in mid-frame, if the frame has cost too much already. */
export function review(session: Session): void {
  const { account, ledger, tape } = session;
  account.room = Infinity;
  if (!session.mayStepAside) return;
  session.wake();
  const cause = account.review(tape.length, ledger.hasBegun);
  if (cause) stepAsideNow(session, cause);
}

/** Steps aside in mid-frame, and has the next frames looked at. */
export function stepAsideNow(session: Session, cause: string): void {
  // A frame that nobody has seen any of is drawn as it would have been without us.
  session.flush(session.ledger.hasBegun ? undefined : cause);
  session.fonts.endFrame();
  stepAside(session, cause).lookSoon();
}

/** The tape must have been flushed. */
export function stepAside(session: Session, cause: string): Aside {
  const { account, audit, settings } = session;
  handOver(session);
  session.endTape();
  account.close(settings.snap !== 0, audit.verdict !== undefined);
  session.stopEngine(session.isPrewarmed);
  session.own.beforeWrite();
  [session.lastFrame, session.ledger, session.isPathInherited] = [new Ledger(cause), new Ledger(), true];
  return (session.aside = new Aside(session, account.draws));
}

/** Steps aside before the first call, if only calls of other kinds could make planning pay. */
export function startDormant(session: Session): void {
  if (
    !session.mayStepAside ||
    session.account.frames > 0 ||
    !session.tape.isEmpty ||
    !hasCheapShapes(session)
  )
    return;
  const aside = stepAside(session, DORMANT);
  aside.dormancy = new Dormancy();
  aside.rest();
  paceCalibration(DORMANT_FRAME_NS);
}

/** Goes back to planning, if it had stepped aside. That is on the strength of `seen`, or else by request. */
export function takeUp(session: Session, seen?: Tally): void {
  if (!session.aside || session.aside.isFinal || session.aside.isPatched) return;
  session.aside.stop();
  session.aside = undefined;
  Object.setPrototypeOf(session.real, session.realm.overlay);
  [session.inherits, session.hasNoSaves, session.isPathInherited] = [true, false, true];
  session.own.beforeWrite();
  adoptState(session);
  session.account.reopen(seen);
  session.audit.baseline = seen;
}

/** Gives the canvas back for good. */
export function dispose(session: Session): void {
  session.endFrame();
  if (!session.aside) handOver(session);
  session.aside?.stop();
  session.stopEngine();
  [session.aside, session.isPathInherited] = [new Aside(session, 0, true), true];
  session.account.close(false, false);
}
