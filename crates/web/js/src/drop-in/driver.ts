// One canvas's engine: starting it, lending it the context, and going on without it.

import { named } from "../codes.js";
import type { Engine } from "../wasm/drop_in.js";
import { STATS, Term, YIELD } from "../wasm/layout.js";
import type { Yield } from "./aside/account.js";
import { IS_FIREFOX } from "./browser.js";
import { keepCalibrating } from "./calibration.js";
import { breakDown, isRunning, loadRuns, wasm, whyNotRunning } from "./load.js";
import type { Tape } from "./record/tape.js";
import type { Session } from "./session.js";
import { warnOnce } from "./warn.js";

const LONGEST_SIDE = 16384;
/** The planner recurses for each clip. */
const MOST_CLIPS = 64;
/** Chromium takes a canvas off the GPU at this many reads, unless it was asked not to. */
const READS_THAT_DEMOTE = 2;

/** What the engine says of one tape. */
export interface Report {
  stats: Float64Array;
  yield: Yield;
  /** It must be called before the engine draws anything more, if at all. */
  explain(): Float64Array;
}

export class Driver {
  private started: Engine | undefined;
  private failure: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly attributes: CanvasRenderingContext2DSettings = {},
  ) {
    if ((attributes.colorSpace ?? "srgb") !== "srgb") this.failure = "colour space";
  }

  /** The engine, if it has loaded and can draw on this canvas. It starts when it is first needed. */
  get engine(): Engine | undefined {
    if (!isRunning()) return undefined;
    if (this.started || this.failure) return this.started;
    const { real, settings, painter } = this.session;
    return this.attempt(() => {
      if (settings.profile) wasm.loadProfile(settings.profile);
      this.started = new wasm.Engine(real, settings.numbers);
      painter.isExact = settings.snap === 0;
      this.endFrame();
      return this.started;
    });
  }

  /** Why the engine cannot draw `tape`, if it cannot. */
  obstacle(tape: Tape): string | undefined {
    const { width, height } = this.session;
    if (!this.engine) return this.failure ?? whyNotRunning();
    if (!(Math.min(width, height) > 0 && Math.max(width, height) <= LONGEST_SIDE)) return "canvas size";
    return tape.deepest > MOST_CLIPS ? "too many clips" : undefined;
  }

  /** Draws the session's tape, unless there is an obstacle or it fails. */
  render(terms: number): Report | undefined {
    const { tape, painter, real } = this.session;
    return this.reporting(tape, (engine) =>
      this.session.lifted(() => engine.render(real, painter, tape.view(), tape.start, this.terms | terms)),
    );
  }

  survey(tape: Tape, weight: number): Report | undefined {
    const { painter, real } = this.session;
    const report = this.reporting(tape, (engine) =>
      engine.survey(real, painter, tape.view(), weight, this.terms | Term.BeginsFrame),
    );
    this.endFrame();
    return report;
  }

  /** Says whether there is no more to do. */
  prewarm(milliseconds: number): boolean {
    const { session } = this;
    const { tape, painter, real } = session;
    if (this.obstacle(tape)) return true;
    const terms = this.terms | Term.Intact | Term.BeginsFrame;
    const work = (): boolean => this.started!.prewarm(real, painter, tape.view(), milliseconds, terms);
    return this.attempt(() => session.lifted(work)) ?? true;
  }

  endFrame(): void {
    if (!this.started || !isRunning()) return;
    this.session.sources.inspector.inSoftware = this.started.isPixelBound();
    void keepCalibrating();
  }

  /** Frees the cache. */
  stop(): void {
    if (isRunning()) this.started?.free();
    this.started = undefined;
  }

  /** Whether the page has asked for a software canvas, or may have come by one through reading it. */
  get isInSoftware(): boolean {
    const { reads, own } = this.session;
    return this.attributes.willReadFrequently || (reads >= READS_THAT_DEMOTE && !own.keepsGpu && !IS_FIREFOX);
  }

  private get terms(): number {
    return (this.isInSoftware ? Term.InSoftware : 0) | (this.session.isPathInherited ? Term.KeepsPath : 0);
  }

  private reporting(tape: Tape, work: (engine: Engine) => Float64Array): Report | undefined {
    const { session, started } = this;
    // What was prewarmed would go with the engine that holds it.
    if (started && !(started instanceof wasm.Engine) && !session.isPrewarmed) {
      session.lastFrame.settle();
      this.stop();
    }
    const engine = this.obstacle(tape) ? undefined : this.started!;
    const numbers = engine && this.attempt(() => work(engine));
    if (!numbers) return undefined;
    const earned = named(YIELD, numbers, STATS.length);
    if (earned.wantsRuns) void loadRuns(session.settings.runsWasmUrl);
    return {
      // There are none while the context is lost.
      stats: numbers.subarray(0, STATS.length),
      yield: earned,
      explain: () => (this.engine === engine ? engine.explain() : new Float64Array()),
    };
  }

  private attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      // After a trap the wasm is in no state to serve any canvas, or even to free one's memory.
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) breakDown(error);
      else warnOnce("the engine failed, so a canvas is drawn directly from now on.", error);
      [this.failure, this.started] = [`the engine failed: ${String(error)}`, undefined];
      return undefined;
    }
  }
}
