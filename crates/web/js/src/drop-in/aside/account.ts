// Whether planning repays its price. Core predicts what a plan saves; recording and planning are
// priced here, by the length of the tape.

import type { CostProfile } from "../../options.js";
import { YIELD } from "../../wasm/layout.js";

/** Work that leaves little on the tape, priced as so many numbers on it. */
export const enum Chore {
  /** Asking the browser about a colour, a font or a text, or lifting our members for any other call. */
  Question = 80,
  /** The browser's own reading of a colour in `hsl()`, which planning spares it. */
  Hsl = 25,
  Flush = 350,
  /** A frame finds our code and its data out of the processor's caches. */
  Frame = 1500,
}

/** What core predicts for one tape, in nanoseconds. */
export type Yield = Record<(typeof YIELD)[number], number>;

/** Recording and planning one number take this share of a call to the kernel. */
const PER_NUMBER = 0.2;
/** About what a small shape leaves on the tape. */
const NUMBERS_OF_A_SHAPE = 30;
/** An image that is off the canvas costs the browser this share of one that is on it. */
const PER_CULLED = 0.25;

/** A frame is recorded up to here, some 300 draws, until planning has been seen to pay. */
const TRIAL_NUMBERS = 10_000;
/** And once a part of it has been drawn, or the frame before has paid, up to here. */
const MOST_UNPAID_NUMBERS = 40_000;
/** A canvas that has paid may fill one tape up to here, as its saving is not known until it is flushed. */
const LONGEST_UNPAID_TAPE = 1_000_000;
/** In one task, only so many canvases are planned on trust. */
const MOST_TRIALS = 8;
/** The loss that is borne before stepping aside, beyond a share of the frame's price. */
const GRACE_NUMBERS = 40_000;
/** A small program is given time to grow: its first frames are not charged their fixed price. */
const FREE_FRAMES = 40;
/** A program that has paid may lose for so many frames, as when its scene changes. */
const FRAMES_OF_CREDIT = 12;
/** Bakes may take so many frames' overhead to begin to repay, or else so many plain frames. */
const [OVERHEADS_TO_REPAY, FRAMES_TO_REPAY] = [40, 6];

/** A look must promise this many times the overhead, as it has seen only a sample. */
const LEAST_PROMISE = 1.3;
/** After a promise has failed, the next must be this much greater, for a time that doubles. */
const AFTER_FAILURE = 1.5;
const [FIRST_DOUBT_MS, TIMED_DOUBT_MS, LONGEST_DOUBT_MS] = [3000, 20_000, 300_000];

/** The accounts that have been trusted in this task. */
const trusted = new Set<Account>();

/** The sums for one frame. */
export class Tally {
  numbers = 0;
  /** The browser's work beside drawing, which the program's own calls would have cost. */
  sparedNumbers = 0;
  draws = 0;
  plain = 0;
  made = 0;
  hoped = 0;
  picture = 0;
  /** The nanoseconds that one number takes, once the engine has said. */
  perNumber = 40;
  /** How dear the browser's calls are taken to be, against our own script. It changes as calibration goes on. */
  dearness = 1;
  /** What the frame took without us, the program's own script included, if that was timed. */
  plainMs = Infinity;

  /** Takes in a tape's yield, and how many of the frame's draws were culled. */
  earn({ plain, made, hoped, copy, kernel, picture }: Yield, culled: number): void {
    const spared = culled * copy * PER_CULLED;
    this.plain += plain + spared;
    this.made += made + spared;
    this.hoped += Math.max(made, hoped) + spared;
    this.picture = (Math.imul(this.picture, 31) + picture) | 0;
    this.perNumber = kernel * PER_NUMBER;
    this.dearness = copy / kernel;
  }

  get overhead(): number {
    return this.numbers * this.perNumber;
  }

  get spared(): number {
    return this.sparedNumbers * this.perNumber;
  }

  /** Counts what was spared among the savings, once the frame is whole. */
  close(): void {
    const { spared } = this;
    this.plain += spared;
    this.made += spared;
    this.hoped += spared;
  }

  /** How many times its overhead the frame could save. */
  get promise(): number {
    return this.hoped / Math.max(this.overhead, 1);
  }
}

export class Account {
  /** The frame under way. */
  frame = new Tally();
  /** How long the tape may grow before `review` is due. */
  room = 0;
  last = new Tally();
  /** How many frames have been planned in a row. */
  frames = 0;
  private isOpen = false;
  private hasPaid = false;
  /** What is left to lose, in nanoseconds: counting what is hoped for, and counting only what is made. */
  private hopedCredit = NaN;
  private madeCredit = NaN;
  /** Whether the picture has been the same in all frames since planning was taken up. */
  private isStillSinceTakeUp = false;
  /** Whether stepping aside would show, as a change in a picture that may be still. */
  private wouldShow = false;
  /** While that has happened, the picture that looks have seen since. */
  private stillPicture: number | "unseen" | undefined;
  private failed = {
    promise: 0,
    draws: 0,
    dearness: 1,
    wasTimed: false,
    until: 0,
    doubtMs: FIRST_DOUBT_MS / 2,
  };
  private promised = 0;

  /** The draws of the last frame that was planned, or of as much of it as was. */
  get draws(): number {
    return Math.max(this.frame.draws, this.last.draws);
  }

  charge(numbers: number): void {
    this.frame.numbers += numbers;
    this.room -= numbers;
  }

  /** Why to step aside in mid-frame, with `pending` numbers on the tape, if there is reason to. */
  review(pending: number, hasBegun: boolean): string | undefined {
    const { frame, last, hasPaid } = this;
    const numbers = frame.numbers + pending;
    const isFirst = !this.isOpen;
    this.isOpen = true;
    if (isFirst && !hasPaid && !claimTrial(this))
      return "many canvases are drawn on at once, and this one has not paid";
    const least = hasPaid || hasBegun ? MOST_UNPAID_NUMBERS : TRIAL_NUMBERS;
    const allowed = least + frame.hoped / frame.perNumber + (hasPaid ? last.numbers * 4 : 0);
    this.room = allowed - frame.numbers + (hasPaid ? Math.min(pending, LONGEST_UNPAID_TAPE) : 0);
    if (pending < this.room) return undefined;
    // A frame that is longer than the last is another picture, which nobody has seen snapped.
    if (numbers > last.numbers) this.wouldShow = hasBegun;
    return hasBegun
      ? "the frame is drawn in so many parts that planning them costs more than it saves"
      : "the frame is long, and planning has not been seen to pay";
  }

  /** Closes the frame, and says why to step aside, if there is reason to. An audit's `verdict` is one. */
  endFrame(verdict?: string): string | undefined {
    const { frame, last } = this;
    [this.frame, this.isOpen, this.room] = [new Tally(), false, 0];
    if (frame.draws === 0 && frame.plain === 0) return undefined;
    frame.close();
    if (this.frames >= FREE_FRAMES) frame.numbers += Chore.Frame;
    const { overhead } = frame;
    const isStill = this.frames++ === 0 || frame.picture === last.picture;
    [this.last, this.wouldShow] = [frame, isStill];
    this.isStillSinceTakeUp &&= isStill;

    const grace = GRACE_NUMBERS * frame.perNumber;
    const loan = grace * 4 + Math.min(overhead * OVERHEADS_TO_REPAY, frame.plain * FRAMES_TO_REPAY);
    if (this.frames === 1) [this.hopedCredit, this.madeCredit] = [grace + (this.promised && overhead), loan];
    this.hasPaid = frame.hoped >= overhead || (this.hasPaid && this.hopedCredit > 0);
    const most = grace + overhead * FRAMES_OF_CREDIT;
    this.hopedCredit = Math.min(this.hopedCredit + frame.hoped - overhead, Math.max(this.hopedCredit, most));
    this.madeCredit = Math.min(this.madeCredit + frame.made - overhead, Math.max(this.madeCredit, loan * 2));
    // The picture has changed once already, when planning was taken up.
    if (this.isStillSinceTakeUp) return undefined;
    if (verdict || Math.min(this.hopedCredit, this.madeCredit) >= 0) return verdict;
    return this.hopedCredit < 0 ? tooLittle(frame) : "its bakes did not repay their cost";
  }

  /** Takes note of stepping aside. `snaps` says whether that moves anything, and `wasTimed` whether an audit asked for it. */
  close(snaps: boolean, wasTimed: boolean): void {
    const promise = Math.max(this.last.promise, this.frames < OVERHEADS_TO_REPAY * 3 ? this.promised : 0);
    if (promise > 1 && this.frames > 0) this.distrust(promise, this.last, wasTimed);
    this.stillPicture = snaps && this.wouldShow ? "unseen" : undefined;
    this.room = Infinity;
  }

  /** Why to stay aside after a look that found `seen`, if there is reason to. */
  judge(seen: Tally, isStill: boolean): string | undefined {
    const { stillPicture } = this;
    const isSame = isStill && (stillPicture === "unseen" || stillPicture === seen.picture);
    this.stillPicture = isSame ? seen.picture : undefined;
    const wouldMove = isSame && seen.promise >= LEAST_PROMISE;
    return wouldMove ? "the picture is still, and would move again if planning came back" : this.doubt(seen);
  }

  /** The same, once such a frame has taken `plainMs` without us. It cannot save a share of more than that. */
  judgeTimed(seen: Tally, plainMs: number): string | undefined {
    const { promise } = seen;
    seen.plainMs = plainMs;
    seen.hoped *= Math.min((plainMs * 1e6) / seen.plain, 1);
    if (seen.promise >= LEAST_PROMISE) return undefined;
    this.distrust(promise, seen, true);
    return tooLittle(seen);
  }

  private distrust(promise: number, { draws, dearness }: Tally, wasTimed: boolean): void {
    const least = wasTimed ? TIMED_DOUBT_MS : 0;
    const doubtMs = Math.min(Math.max(this.failed.doubtMs * 2, least), LONGEST_DOUBT_MS);
    this.failed = { promise, draws, dearness, wasTimed, until: performance.now() + doubtMs, doubtMs };
  }

  /** Why frames like `seen` are unlikely to pay, if they are. */
  private doubt(seen: Tally): string | undefined {
    const { failed } = this;
    if (seen.promise < LEAST_PROMISE) return tooLittle(seen);
    // A timing still holds, however the prices have changed since.
    if (failed.wasTimed && seen.dearness !== failed.dearness && isAlike(seen, failed))
      [failed.promise, failed.dearness] = [seen.promise, seen.dearness];
    const isDoubted =
      isAlike(seen, failed) &&
      performance.now() < failed.until &&
      seen.promise < failed.promise * AFTER_FAILURE;
    return isDoubted ? "frames like these seemed worth planning before, and were not" : undefined;
  }

  /** Takes note that planning is taken up, on the strength of `seen` or because the page asked. */
  reopen(seen = new Tally()): void {
    [this.frame, this.last, this.promised] = [new Tally(), seen, seen.promise];
    [this.hasPaid, this.isStillSinceTakeUp, this.wouldShow] = [true, seen.numbers > 0, false];
    [this.frames, this.room, this.isOpen] = [0, 0, false];
  }
}

/** Whether a canvas with these costs takes longer over a small shape than we do to record it. */
export function isWorthRecording({ circle, software_circle }: CostProfile): boolean {
  return circle.per_call > software_circle.per_call * PER_NUMBER * NUMBERS_OF_A_SHAPE;
}

/** Whether two frames have about as many draws. */
export function isAlike(one: { draws: number }, other: { draws: number }): boolean {
  return Math.abs(one.draws - other.draws) < other.draws / 4;
}

function claimTrial(account: Account): boolean {
  if (trusted.size === 0) queueMicrotask(() => trusted.clear());
  if (trusted.size < MOST_TRIALS) trusted.add(account);
  return trusted.has(account);
}

function tooLittle({ hoped, overhead }: Tally): string {
  const [saved, spent] = [Math.max(hoped, 0), overhead].map((time) => (time / 1e6).toFixed(2));
  return `planning saves about ${saved} ms a frame, and costs about ${spent} ms`;
}
