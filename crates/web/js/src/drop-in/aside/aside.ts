// A canvas whose calls go straight to the browser, and the schedule of looks at it.

import { paceCalibration } from "../calibration.js";
import { Ledger } from "../ledger.js";
import type { Session } from "../session.js";
import { patchesOn } from "../watch/hooks.js";
import type { Tally } from "./account.js";
import { Baseline } from "./baseline.js";
import { type Dormancy, hasCheapShapes } from "./dormancy.js";
import { Look } from "./look.js";
import { overlaysOf } from "./overlays.js";
import { takeUp } from "./switching.js";

/** The wait for the next look doubles, up to the longest that a program which repeats should go unplanned. */
const [FIRST_REST_MS, LONGEST_REST_MS] = [125, 2000];
/** A program that ends its own frames may never give a timer its turn, so those count as time. */
const FRAME_MS = 16;

/** The page's canvases take turns: a look may begin this often, or a few at once after a lull. */
const turns = { small: { everyMs: 400, free: 0 }, large: { everyMs: 40, free: 0 } };
const [SMALL_PIXELS, MOST_AT_ONCE] = [256 * 256, 3];

function claimTurn({ width, height }: Session): boolean {
  const [turn, now] = [width * height <= SMALL_PIXELS ? turns.small : turns.large, performance.now()];
  const isFree = turn.free <= now + turn.everyMs * (MOST_AT_ONCE - 1);
  if (isFree) turn.free = Math.max(turn.free, now) + turn.everyMs;
  return isFree;
}

export class Aside {
  look: Look | undefined;
  /** Set while no look is to be taken. */
  dormancy: Dormancy | undefined;
  private baseline: Baseline | undefined;
  /** Whether some other canvas plans its draws of this one, and so must hear of each write. */
  private isWatched = false;
  private restMs = FIRST_REST_MS;
  private restLeftMs = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly patches: string;

  constructor(
    private readonly session: Session,
    /** About how many draws a frame has. */
    private draws: number,
    /** Whether it is for good. */
    readonly isFinal = false,
  ) {
    this.patches = this.patchNames();
  }

  /** The prototype that the context is to have. */
  get members(): object {
    const { straight, watched, looking } = overlaysOf(this.session.realm);
    if (this.look || this.baseline?.isInFrame === false) return looking;
    return this.isWatched || this.isFinal ? watched : straight;
  }

  /** Is told of each call that is made through the `looking` members, and whether it is a draw. */
  beforeCall(draws: boolean): void {
    const { look, baseline } = this;
    if (look?.isInFrame === false) look.beginFrame();
    if (!draws || baseline?.isInFrame !== false) return;
    baseline.beginFrame();
    this.lay();
    queueMicrotask(() => baseline.isInFrame && this.endFrame());
  }

  /** Sees to it that writes are heard of from now on. */
  watch(): void {
    if (this.isWatched) return;
    this.isWatched = true;
    this.session.own.beforeWrite();
    this.lay();
  }

  /** Has the next frames looked at, if it is this canvas's turn. */
  beginLook(): void {
    if (this.dormancy && !hasCheapShapes(this.session)) this.dormancy = undefined;
    if (!this.dormancy && claimTurn(this.session)) this.takeLook();
    else this.rest();
  }

  /** Is told of each call of some weight, while it is dormant. */
  notice(weight: number): void {
    if (!this.dormancy?.notice(weight)) return;
    this.dormancy = undefined;
    this.lookSoon();
  }

  takeLook(): void {
    this.stop();
    this.look = new Look(this.session, this.draws, (seen, isStill) => this.endLook(seen, isStill));
    this.lay();
  }

  /** Has a look begin once this frame is over. */
  lookSoon(): void {
    this.lay();
    this.restLeftMs = 0;
    queueMicrotask(() => this.restLeftMs === 0 && this.beginLook());
  }

  /** Waits for the next look. */
  rest(): void {
    this.stop();
    this.lay();
    // Canvases that stepped aside together should not all be looked at together.
    this.restLeftMs = this.restMs * (1 - Math.random() / 4);
    this.restMs = Math.min(this.restMs * 2, LONGEST_REST_MS);
    this.timer = lookLater(new WeakRef(this), this.restLeftMs);
  }

  endFrame(): void {
    if (this.look) this.look.endFrame();
    else if (this.baseline) this.endTimedFrame(this.baseline);
    else if ((this.restLeftMs -= FRAME_MS) < 0) this.beginLook();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.look?.abandon();
    this.baseline?.abandon();
    [this.look, this.baseline, this.restLeftMs] = [undefined, undefined, Infinity];
  }

  /** Whether the page has patched the context since it stepped aside, with the browser's members inside. */
  get isPatched(): boolean {
    return this.patchNames() !== this.patches;
  }

  private endLook(seen: Tally | undefined, isStill: boolean): void {
    const { session } = this;
    if (!seen) return this.rest();
    this.draws = this.look!.draws;
    paceCalibration(seen.plain);
    const cause = session.account.judge(seen, isStill);
    if (cause || !this.look!.isSteady || !session.settings.isAudited) return this.decide(seen, cause);
    this.stop();
    this.baseline = new Baseline(session, (milliseconds) => {
      this.decide(seen, session.account.judgeTimed(seen, milliseconds));
    });
  }

  private endTimedFrame(baseline: Baseline): void {
    baseline.endFrame();
    if (this.baseline === baseline) this.lay();
  }

  /** Takes up planning on the strength of `seen`, unless there is `cause` not to. */
  private decide(seen: Tally, cause: string | undefined): void {
    const { session } = this;
    this.rest();
    if (!session.settings.mayStepAside) return takeUp(session);
    if (this.isPatched) cause = "the context was patched meanwhile";
    if (cause) session.lastFrame = new Ledger(cause);
    else takeUp(session, seen);
  }

  private lay(): void {
    if (!this.isFinal) Object.setPrototypeOf(this.session.real, this.members);
  }

  private patchNames(): string {
    const { real, realm } = this.session;
    return String(patchesOn(real, realm.base).map(([name]) => name));
  }
}

/** A function of its own, so that the timer holds nothing that would keep the canvas alive. */
function lookLater(aside: WeakRef<Aside>, milliseconds: number): ReturnType<typeof setTimeout> {
  return setTimeout(() => aside.deref()?.beginLook(), milliseconds);
}
