// Predictions can be out several times over, so a canvas whose plans are said to pay is also timed.
//
// Some planned frames are timed to their last pixel, and so are the same draws made plainly on a spare
// canvas: first a sample, which shows a clear gain, and otherwise all of them. Each frame bears one
// step, and one readback.

import { ownContext } from "../../spare.js";
import { yieldToAudit } from "../calibration.js";
import { begin, replay } from "../paint/replay.js";
import type { Context } from "../record/state.js";
import type { Session } from "../session.js";
import type { Tally } from "./account.js";

/** The sample is one draw in so many, taken a few in a row. */
const SAMPLED = 12;
const LONGEST_ROW = 8;
/** The lead that settles it: by the sample, which cold caches inflate, and then by each whole timing. */
const LEADS = [8, 2.5, 1.7, 1.2];
/** A loss so great needs no second look. */
const CLEAR_LOSS = 1.8;
/** Recording comes before what is timed, and is about this share of the overhead. */
const RECORDING = 0.5;
/** A shorter frame is lost in the noise of the clock. */
const LEAST_NS = 400_000;
/** An audit waits for bakes to be made, but not for ever. */
const [FIRST_FRAME, LATEST_FRAME] = [3, 16];
/** Until this frame our own code may be cold, so only a clear loss counts. */
const WARM_FRAME = 20;
/** It is repeated once the frame's price has changed so many times over, but not within so many frames. */
const [CHANGE, FRAMES_BETWEEN] = [2, 120];

const enum Step {
  /** Timing a readback alone, which the rest include. */
  Finish,
  Planned,
  Sample,
  Plain,
  /** Waiting for our code to be warm. */
  Wait,
}

const STEPS = [
  Step.Finish,
  Step.Finish,
  Step.Planned,
  Step.Sample,
  Step.Planned,
  Step.Plain,
  Step.Planned,
  Step.Plain,
  Step.Finish,
  Step.Wait,
  Step.Planned,
  Step.Planned,
  Step.Plain,
];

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
  private step = 0;
  /** The least time that each kind of step has taken, with its readback. */
  private least = untimed();

  constructor(private readonly session: Session) {}

  /** Has `render` draw the session's tape, and takes the next step of an audit if one is due. */
  around<T>(render: () => T): T {
    if (!this.claimStep()) return render();
    const step = STEPS[this.step++];
    // A GPU works in order, so anything else that is timed after the plan would wait for it.
    if (step !== Step.Planned) this.take(step, NaN);
    const start = performance.now();
    const result = render();
    if (step === Step.Planned) this.take(step, start);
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
    if (STEPS[this.step] === Step.Wait && frames < WARM_FRAME) return false;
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
    return plain >= LEAST_NS && isSettled && hasChanged && frames - ended.at >= FRAMES_BETWEEN;
  }

  private take(step: Step, planStart: number): void {
    try {
      this.time(step, planStart);
      this.judge();
    } catch {
      // A picture from another origin has tainted the spare, so the predictions have to do.
      this.end();
    }
  }

  /** The planned frame began at `planStart`. */
  private time(step: Step, planStart: number): void {
    if (step === Step.Wait) return;
    const { real, tape } = this.session;
    const spare = (this.spare ??= this.newSpare());
    const start = step === Step.Planned ? planStart : performance.now();
    // Drawing from the canvas makes it finish, and unlike a read moves it nowhere.
    if (step === Step.Planned) spare.drawImage(real.canvas, 0, 0, 1, 1, 0, 0, 1, 1);
    else if (step === Step.Finish) spare.fillRect(0, 0, 1, 1);
    else if (step === Step.Plain) begin(spare, tape);
    if (step === Step.Sample || step === Step.Plain) this.draw(spare, step === Step.Sample ? SAMPLED : 1);
    spare.getImageData(0, 0, 1, 1);
    this.least[step] = Math.min(this.least[step], performance.now() - start);
  }

  /** What a kind of step takes beside its readback. */
  private workMs(step: Step): number {
    const { least } = this;
    return least[step] < Infinity ? Math.max(least[step] - Math.min(...least), least[step] / 8) : NaN;
  }

  private newSpare(): Context {
    const { real, realm, width, height, driver, opaque } = this.session;
    const canvas = real.canvas.ownerDocument?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
    const attributes = { willReadFrequently: driver.isInSoftware, alpha: !opaque };
    const spare = ownContext(Object.assign(canvas, { width, height }), attributes);
    // Under `install`, the prototype would have this very flush made again.
    Object.setPrototypeOf(spare, realm.native);
    // Its memory is found now, and not in a timing.
    spare.fillRect(0, 0, width, height);
    return spare;
  }

  /** Makes one draw in each `stride` on the spare. */
  private draw(spare: Context, stride: number): void {
    const { tape, painter } = this.session;
    const row = Math.min(Math.ceil(tape.draws / (SAMPLED * 8)), LONGEST_ROW);
    // The first is often a background, which would then count for many.
    const last = Math.min(stride, tape.draws) - 1;
    spare.save();
    replay(spare, tape, painter, (draw) => Math.floor(draw / row) % stride === last);
    spare.restore();
  }

  private judge(): void {
    const { step, session } = this;
    const plainTimings = STEPS.slice(0, step).filter((each) => each === Step.Plain).length;
    const plannedMs = this.workMs(Step.Planned) + (session.account.last.overhead * RECORDING) / 1e6;
    const plainMs =
      plainTimings > 0
        ? this.workMs(Step.Plain)
        : this.workMs(Step.Sample) * Math.min(SAMPLED, session.tape.draws);
    const lead = plainMs / plannedMs;
    if (lead > LEADS[plainTimings]) return this.end();
    if (step < STEPS.length && !(plainTimings === 2 && lead < 1 / CLEAR_LOSS)) return;
    this.end();
    this.verdict = `a planned frame was timed at ${plannedMs.toFixed(1)} ms, and a plain one at ${plainMs.toFixed(1)} ms`;
  }

  private end(): void {
    const { account } = this.session;
    if (this.spare) this.spare.canvas.width = 0;
    if (current?.audit.deref() === this) current = undefined;
    this.ended = { at: account.frames, plain: account.last.plain };
    [this.spare, this.step, this.least] = [undefined, 0, untimed()];
  }
}

function untimed(): number[] {
  return Array.from({ length: Step.Wait }, () => Infinity);
}
