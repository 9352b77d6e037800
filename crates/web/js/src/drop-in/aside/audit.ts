// Predictions can be out several times over, so a canvas whose plans are said to pay is also timed.
//
// A planned frame is timed to its last pixel. The same draws are made plainly on a spare canvas, a
// slice in each frame, until they have taken longer than that or are all done. So an audit costs about
// one planned frame in all, and it reads back once in a frame at most.

import { ownContext } from "../../spare.js";
import { yieldToAudit } from "../calibration.js";
import { begin, replay } from "../paint/replay.js";
import type { Context } from "../record/state.js";
import type { Session } from "../session.js";
import type { Tally } from "./account.js";

/** Draws are dealt, a few at a time, into this many parts. A slice is one or more of them. */
const PARTS = 16;
const LONGEST_DEAL = 8;
/** A slice aims to take this long, or this share of a planned frame. */
const [SLICE_MS, SLICE_SHARE] = [1.2, 0.3];
/** The plain draws must take this many times as long, as a pause can only add to their one timing. */
const MARGIN = 1.1;
/** With such a lead, two slices may stand for the rest. */
const CLEAR_LEAD = 2;
/** Recording comes before what is timed, and is about this share of the overhead. */
const RECORDING = 0.3;
/** A shorter frame is lost in the noise of the clock. */
const LEAST_NS = 400_000;
/** An audit waits for bakes to be made, but not for ever. */
const [FIRST_FRAME, LATEST_FRAME] = [3, 16];
/** Until this frame our own code may be cold, so only a clear loss counts. */
const WARM_FRAME = 28;
const LEAST_TIMINGS = 3;
/** It is repeated after so many frames, or once the frame's price has changed so many times over. */
const [FRAMES_BETWEEN, CHANGE] = [900, 2];

/** The spare is as large as its canvas, so there is one audit at a time. One that stalls gives way. */
let current: { audit: WeakRef<Audit>; at: number } | undefined;
const STALLED_MS = 500;

export class Audit {
  /** Why to step aside, once it has found that planning loses. */
  verdict: string | undefined;
  private spare: Context | undefined;
  /** The frame that it last took a step in, and that in which the last audit ended, with its price. */
  private steppedAt = -1;
  private ended = { at: -Infinity, plain: 0 };
  private finishMs = Infinity;
  private finishes = 0;
  private planned: number[] = [];
  private plainMs = 0;
  private parts = 0;
  private slices = 0;
  /** The least that the whole frame would take, going by any one slice. */
  private leastMs = Infinity;

  constructor(private readonly session: Session) {}

  /** Has `render` draw the session's tape, and takes the next step of an audit if one is due. */
  around<T>(render: () => T): T {
    if (!this.claimStep()) return render();
    const isToTimePlan = this.finishes >= 2 && (this.parts === PARTS || this.planned.length <= this.slices);
    const start = performance.now();
    const result = render();
    try {
      if (isToTimePlan) this.timePlan(start);
      else if (this.finishes < 2) this.timeFinish();
      else this.timeSlice();
      this.judge();
    } catch {
      // A picture from another origin has tainted the spare, so the predictions have to do.
      this.end();
    }
    return result;
  }

  /** Drops an audit that is under way, and forgets the last. */
  reset(): void {
    this.end();
    [this.verdict, this.ended, this.steppedAt] = [undefined, { at: -Infinity, plain: 0 }, -1];
  }

  private claimStep(): boolean {
    const { last, frames } = this.session.account;
    const isMainPart = this.session.tape.length * 3 >= last.numbers;
    if (frames === this.steppedAt || !isMainPart || !(this.spare || this.isDue(last, frames))) return false;
    if (this.parts === PARTS && this.planned.length >= LEAST_TIMINGS && frames < WARM_FRAME) return false;
    const [other, now] = [current?.audit.deref(), performance.now()];
    if (other && other !== this) {
      if (now - current!.at < STALLED_MS) return false;
      other.reset();
    }
    current = { audit: other === this ? current!.audit : new WeakRef(this), at: now };
    if (!yieldToAudit()) return false;
    this.steppedAt = frames;
    return true;
  }

  private isDue({ plain, made, hoped }: Tally, frames: number): boolean {
    const { ended } = this;
    const isSettled = frames >= (made >= hoped * 0.7 ? FIRST_FRAME : LATEST_FRAME);
    const hasChanged = Math.max(plain / ended.plain, ended.plain / plain) > CHANGE;
    const wait = hasChanged ? WARM_FRAME * 2 : FRAMES_BETWEEN;
    return plain >= LEAST_NS && isSettled && frames - ended.at >= wait;
  }

  /** The first of these makes the spare, and warms the code that will draw on it. */
  private timeFinish(): void {
    const { real, realm, width, height, driver } = this.session;
    if (!this.spare) {
      const canvas = real.canvas.ownerDocument?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
      const attributes = { willReadFrequently: driver.isInSoftware, alpha: !this.session.opaque };
      this.spare = ownContext(Object.assign(canvas, { width, height }), attributes);
      // Under `install`, the prototype would have this very flush made again.
      Object.setPrototypeOf(this.spare, realm.native);
      this.spare.fillRect(0, 0, width, height);
      this.draw(PARTS - 1, PARTS, 4);
    }
    const start = performance.now();
    this.spare.fillRect(0, 0, 1, 1);
    this.finishMs = Math.min(this.finishMs, this.finish() - start);
    this.finishes++;
  }

  private timePlan(start: number): void {
    const { real, account } = this.session;
    // Drawing from the canvas makes it finish, and unlike a read moves it nowhere.
    this.spare!.drawImage(real.canvas, 0, 0, 1, 1, 0, 0, 1, 1);
    this.planned.push(this.finish() - start - this.finishMs + (account.last.overhead * RECORDING) / 1e6);
  }

  private timeSlice(): void {
    const partMs = this.parts > 0 ? this.plainMs / this.parts : this.session.account.last.plain / 1e6 / PARTS;
    const aimMs = Math.max(SLICE_MS, this.finishMs * 2, this.plannedMs * SLICE_SHARE);
    const count = Math.min(Math.max(Math.round(aimMs / partMs), 1), PARTS / 2, PARTS - this.parts);
    const start = performance.now();
    this.draw(this.parts, this.parts + count, 1);
    const taken = Math.max(this.finish() - start - this.finishMs, 0);
    this.leastMs = Math.min(this.leastMs, (taken * PARTS) / count);
    [this.plainMs, this.parts, this.slices] = [this.plainMs + taken, this.parts + count, this.slices + 1];
  }

  /** Makes the draws of some parts on the spare: all of them, or one in each `stride`. */
  private draw(first: number, end: number, stride: number): void {
    const [{ tape, painter }, spare] = [this.session, this.spare!];
    const deal = Math.min(Math.ceil(tape.draws / (PARTS * 4)), LONGEST_DEAL);
    spare.save();
    if (first === 0) begin(spare, tape);
    replay(spare, tape, painter, (draw) => {
      const part = Math.floor(draw / deal) % PARTS;
      return part >= first && part < end && draw % stride === 0;
    });
    spare.restore();
  }

  private finish(): number {
    this.spare!.getImageData(0, 0, 1, 1);
    return performance.now();
  }

  private get plannedMs(): number {
    return Math.min(...this.planned);
  }

  private judge(): void {
    const { plannedMs, plainMs, planned } = this;
    const needed = plannedMs * MARGIN;
    if (plainMs > needed || (this.slices >= 2 && this.leastMs > needed * CLEAR_LEAD)) return this.end();
    if (this.parts < PARTS || planned.length < LEAST_TIMINGS) return;
    const isWarm = this.session.account.frames >= WARM_FRAME + LEAST_TIMINGS - 1;
    if (!isWarm && plannedMs < plainMs * CLEAR_LEAD) return;
    this.end();
    this.verdict = `a planned frame was timed at ${plannedMs.toFixed(1)} ms, and a plain one at ${plainMs.toFixed(1)} ms`;
  }

  private end(): void {
    const { account } = this.session;
    if (this.spare) this.spare.canvas.width = 0;
    if (current?.audit.deref() === this) current = undefined;
    this.ended = { at: account.frames, plain: account.last.plain };
    [this.spare, this.planned] = [undefined, []];
    this.finishes = this.plainMs = this.parts = this.slices = 0;
    this.finishMs = this.leastMs = Infinity;
  }
}
