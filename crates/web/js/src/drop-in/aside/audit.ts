// Predictions can be out several times over, so a canvas whose plans are said to pay is also timed.
//
// Some planned frames are timed to their last pixel, and compared with the baseline. Where that settles
// nothing, the same draws are made plainly on a spare canvas: first a sample, which shows a clear gain,
// and otherwise all of them. Each frame bears one step, and one readback.

import { begin, replay } from "../paint/replay.js";
import type { Context } from "../record/state.js";
import type { Session } from "../session.js";
import { type Tally, isAlike } from "./account.js";
import { finish, newSpare } from "./spare.js";
import { endTurn, takeTurn } from "./turns.js";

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

const BY_REPLAY = [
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
const BY_BASELINE = [
  Step.Planned,
  Step.Planned,
  Step.Planned,
  Step.Wait,
  Step.Planned,
  Step.Planned,
  Step.Planned,
];
/** The program's own code may have been cold in the baseline, so a smaller lead over it is checked by replay. */
const CLEAR_LEAD = 1.8;

export class Audit {
  /** Why to step aside, once it has found that planning loses. */
  verdict: string | undefined;
  /** The look that had planning taken up, until it has been checked. */
  baseline: Tally | undefined;
  private steps = BY_REPLAY;
  /** When the frame under way made its first draw. */
  private frameStart = 0;
  private spare: Context | undefined;
  /** The frame that it last took a step in, and that in which the last audit ended, with its price. */
  private steppedAt = -1;
  private ended = { at: -Infinity, plain: 0 };
  private step = 0;
  /** The least time that each kind of step has taken, with its readback. */
  private least = untimed();
  /** The last three timings. */
  private latest: number[] = [];

  constructor(private readonly session: Session) {}

  beginFrame(): void {
    if (this.baseline) this.frameStart = performance.now();
  }

  /** Has `render` draw the session's tape, and takes the next step of an audit if one is due. */
  around<T>(render: () => T): T {
    if (!this.claimStep()) return render();
    if (this.step === 0) this.steps = this.hasBaseline ? BY_BASELINE : BY_REPLAY;
    const step = this.steps[this.step++];
    // A GPU works in order, so anything else that is timed after the plan would wait for it.
    if (step !== Step.Planned) this.take(step, NaN);
    const start = this.steps === BY_BASELINE ? this.frameStart : performance.now();
    const result = render();
    if (step === Step.Planned) this.take(step, start);
    return result;
  }

  /** Drops an audit that is under way, and forgets the last. */
  reset(): void {
    this.end();
    [this.verdict, this.ended, this.steppedAt] = [undefined, { at: -Infinity, plain: 0 }, -1];
  }

  giveWay(): void {
    this.reset();
  }

  /** Whether the frame under way can be compared with the baseline. */
  private get hasBaseline(): boolean {
    const { baseline, session } = this;
    const { frame, frames } = session.account;
    return !!baseline && baseline.plainMs < Infinity && frames < FRAMES_BETWEEN && isAlike(frame, baseline);
  }

  private claimStep(): boolean {
    const { last, frames } = this.session.account;
    const isMainPart = this.session.tape.length * 3 >= last.numbers;
    if (frames === this.steppedAt || !isMainPart || !(this.spare || this.isDue(last, frames))) return false;
    if (this.steps[this.step] === Step.Wait && frames < WARM_FRAME) return false;
    if (this.step > 0 && this.steps === BY_BASELINE && !this.hasBaseline) this.restart();
    if (!takeTurn(this)) return false;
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
      if (this.steps === BY_BASELINE) this.judgeByBaseline();
      else this.judgeByReplay();
    } catch {
      // A picture from another origin has tainted the spare, so the predictions have to do.
      this.end();
    }
  }

  /** The planned frame began at `planStart`. */
  private time(step: Step, planStart: number): void {
    if (step === Step.Wait) return;
    const { real, tape } = this.session;
    const spare = (this.spare ??= newSpare(this.session, this.steps === BY_REPLAY));
    const start = step === Step.Planned ? planStart : performance.now();
    if (step === Step.Finish) spare.fillRect(0, 0, 1, 1);
    else if (step === Step.Plain) begin(spare, tape);
    if (step === Step.Sample || step === Step.Plain) this.draw(spare, step === Step.Sample ? SAMPLED : 1);
    finish(spare, step === Step.Planned ? real : undefined);
    const taken = performance.now() - start;
    this.least[step] = Math.min(this.least[step], taken);
    this.latest = [taken, this.latest[0], this.latest[1]];
  }

  /** What a kind of step takes beside its readback. */
  private workMs(step: Step): number {
    const { least } = this;
    return least[step] < Infinity ? Math.max(least[step] - Math.min(...least), least[step] / 8) : NaN;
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

  private judgeByBaseline(): void {
    const { plainMs } = this.baseline!;
    if (plainMs > this.least[Step.Planned] * CLEAR_LEAD) return this.end();
    const isClearLoss = this.step >= 3 && this.least[Step.Planned] > plainMs * CLEAR_LOSS;
    if (this.step < BY_BASELINE.length && !isClearLoss) return;
    // The median, since the least of six would beat the least of two by luck.
    const [first, second, third] = this.latest;
    const plannedMs = Math.max(Math.min(first, second), Math.min(Math.max(first, second), third));
    if (plainMs > plannedMs) this.restart();
    else this.condemn(plannedMs, plainMs);
  }

  private judgeByReplay(): void {
    const { step, session } = this;
    const plainTimings = BY_REPLAY.slice(0, step).filter((each) => each === Step.Plain).length;
    const plannedMs = this.workMs(Step.Planned) + (session.account.last.overhead * RECORDING) / 1e6;
    const replayedMs =
      plainTimings > 0
        ? this.workMs(Step.Plain)
        : this.workMs(Step.Sample) * Math.min(SAMPLED, session.tape.draws);
    const plainMs = replayedMs + session.account.last.spared / 1e6;
    const lead = plainMs / plannedMs;
    const isClockTooCoarse = this.least[Step.Plain] === 0 && this.least[Step.Planned] === 0;
    if (lead > LEADS[plainTimings] || isClockTooCoarse) return this.end();
    if (step === BY_REPLAY.length || (plainTimings === 2 && lead < 1 / CLEAR_LOSS))
      this.condemn(plannedMs, plainMs);
  }

  private condemn(plannedMs: number, plainMs: number): void {
    this.end();
    this.verdict = `a planned frame was timed at ${plannedMs.toFixed(1)} ms, and a plain one at ${plainMs.toFixed(1)} ms`;
  }

  private end(): void {
    const { account } = this.session;
    this.restart();
    endTurn(this);
    this.ended = { at: account.frames, plain: account.last.plain };
  }

  /** Drops the timings so far, and the baseline. */
  private restart(): void {
    if (this.spare) this.spare.canvas.width = 0;
    [this.spare, this.baseline, this.step, this.least] = [undefined, undefined, 0, untimed()];
  }
}

function untimed(): number[] {
  return Array.from({ length: Step.Wait }, () => Infinity);
}
