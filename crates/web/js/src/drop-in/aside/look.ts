// A look at a canvas that has stepped aside. The browser still makes every call, so no pixel changes.
// Some stretches of two frames are also recorded, by a session that draws nothing:
//
//   draws    ####............####............####........
//            a window        |<-- period -->|

import type { Context } from "../record/state.js";
import { SESSION, Session } from "../session.js";
import { endFrameLater } from "../watch/source.js";
import { Chore, Tally } from "./account.js";
import { assignState, readState } from "./handover.js";

/** In draws. A window is long enough to hold a few things of many parts. */
const WINDOW = 32;
const WINDOWS = 8;
/** A window ends early once it has cost this much, in numbers on the tape. */
const MOST_NUMBERS = 1500;
/** The first frame shows what there is, and the second what has repeated. One more may be needed to count. */
const [FRAMES, MOST_FRAMES] = [2, 4];

/** It is told of nothing if the look could not be taken. */
type Listener = (seen: Tally | undefined, isStill: boolean) => void;

export class Look {
  isInFrame = false;
  isSampling = false;
  /** The calls that have drawn in this frame. */
  draws = 0;
  private shadow: Session | undefined;
  /** An object with our members, which record for `shadow`. */
  private recorder!: Context;
  private period: number;
  /** All the calls of this frame, and those of the sample. One draw can take thousands. */
  private calls = 0;
  private sampledCalls = 0;
  private sampledDraws = 0;
  /** What the sample had cost when its window opened. */
  private numbersBefore = 0;
  /** The frames so far, and those of them with the same windows. */
  private frames = 0;
  private alike = 0;
  private lastPicture = NaN;
  private isOver = false;

  constructor(
    private readonly session: Session,
    draws: number,
    private readonly listener: Listener,
  ) {
    this.period = periodFor(draws);
  }

  /** Whether its frames had about as many draws as each other. */
  get isSteady(): boolean {
    return this.alike === FRAMES;
  }

  beginFrame(): void {
    const { session } = this;
    if (!this.shadow && !session.driver.engine) return this.listener(undefined, false);
    if (!this.shadow) {
      this.shadow = Session.shadowOf(session);
      this.recorder = Object.create(session.realm.overlay, { [SESSION]: { value: this.shadow } }) as Context;
    }
    [this.shadow.width, this.shadow.height] = [session.width, session.height];
    this.isInFrame = true;
    this.draws = this.calls = this.sampledDraws = this.sampledCalls = this.numbersBefore = 0;
    endFrameLater(() => this.endFrame());
    this.openWindow();
  }

  /** Counts a call that the browser has just made, and records it if it is sampling. */
  follow(name: string, given: IArguments): void {
    const { shadow, recorder } = this;
    this.calls++;
    if (!this.isSampling) return;
    this.sampledCalls++;
    if (name === "getImageData") shadow!.flush();
    else if (name === "restore" && shadow!.depth === 0) this.openWindow();
    else Reflect.apply(Reflect.get(recorder, name) as () => void, recorder, given);
  }

  assign(name: string, value: unknown): void {
    Reflect.set(this.recorder, name, value);
  }

  /** Takes note that something has read the canvas. */
  flush(): void {
    if (this.isSampling) this.shadow!.flush();
  }

  afterDraw(): void {
    const place = ++this.draws % this.period;
    if (this.isSampling) this.sampledDraws++;
    else if (place > 0) return;
    const { tape, account } = this.shadow!;
    const numbers = tape.length + account.frame.numbers;
    if (place > 0) {
      // A frame of few draws has fewer windows, which share the same allowance.
      const most = this.period === WINDOW ? MOST_NUMBERS * WINDOWS : this.numbersBefore + MOST_NUMBERS;
      this.isSampling = place < WINDOW && numbers <= most;
    } else {
      this.numbersBefore = numbers;
      if (!this.isSampling) this.openWindow();
    }
  }

  endFrame(): void {
    if (!this.isInFrame || this.isOver) return;
    this.isInFrame = this.isSampling = false;
    if (this.draws === 0) return;
    const seen = this.survey();
    const period = periodFor(this.draws);
    const isMisjudged = Math.max(period / this.period, this.period / period) > 1.5;
    [this.period, this.alike] = isMisjudged ? [period, 0] : [this.period, this.alike + 1];
    const isStill = seen.picture === this.lastPicture;
    this.lastPicture = seen.picture;
    if (++this.frames === MOST_FRAMES || this.isSteady) this.listener(seen, isStill);
  }

  abandon(): void {
    [this.isOver, this.isSampling] = [true, false];
    this.shadow?.endTape();
  }

  /** Starts again from the browser's state, which is all that is known of what was not recorded. */
  openWindow(): void {
    const shadow = this.shadow!;
    while (shadow.depth > 0) shadow.restore();
    shadow.tape.restore(0);
    shadow.path.clear();
    assignState(readState(this.session), this.recorder, shadow);
    this.isSampling = true;
  }

  /** What the sample suggests of the whole frame. */
  private survey(): Tally {
    const [shadow, seen, weight] = [this.shadow!, new Tally(), this.calls / Math.max(this.sampledCalls, 1)];
    while (shadow.depth > 0) shadow.restore();
    shadow.tape.restore(0);
    const report = this.session.driver.survey(shadow.tape, weight);
    if (report) seen.earn(report.yield, shadow.ledger.takeCulled());
    // On a tape, a fill and a stroke of one path are one draw.
    seen.draws =
      (shadow.tape.draws + shadow.account.frame.draws) * (this.draws / Math.max(this.sampledDraws, 1));
    seen.sparedNumbers = shadow.account.frame.sparedNumbers;
    seen.close();
    seen.plain *= weight;
    seen.hoped *= weight;
    seen.numbers = (shadow.tape.length + shadow.account.frame.numbers) * weight + Chore.Flush + Chore.Frame;
    shadow.endRehearsal();
    shadow.fonts.endFrame();
    shadow.sources.inspector.endFrame();
    return seen;
  }
}

function periodFor(draws: number): number {
  return Math.max(Math.ceil(draws / WINDOWS), WINDOW);
}
