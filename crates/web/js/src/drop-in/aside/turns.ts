// The page's canvases are timed one at a time, so that no frame bears two readbacks or two spares.

import { yieldToAudit } from "../calibration.js";

/** `giveWay` is called when it has stalled, and another's turn begins. */
type Timer = object & { giveWay?(): void };

const STALLED_MS = 500;
let current: { timer: WeakRef<Timer>; at: number } | undefined;

/** Says whether `timer` may read back in this frame. The turn is then its own until it ends it. */
export function takeTurn(timer: Timer): boolean {
  const [other, now] = [current?.timer.deref(), performance.now()];
  if (other && other !== timer) {
    if (now - current!.at < STALLED_MS) return false;
    other.giveWay?.();
  }
  current = { timer: other === timer ? current!.timer : new WeakRef(timer), at: now };
  return yieldToAudit();
}

export function endTurn(timer: Timer): void {
  if (current?.timer.deref() === timer) current = undefined;
}
