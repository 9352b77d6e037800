import { Recent } from "../recent.js";
import type { Explanation, Stats } from "../report.js";
import { Engine, loadProfile } from "../wasm/drop_in.js";
import { Ledger } from "./ledger.js";
import { isLoaded } from "./load.js";
import { Kept, Painter } from "./paint/painter.js";
import { replay } from "./paint/replay.js";
import type { Realm } from "./realm.js";
import type { Extras } from "./record/extras.js";
import { IDENTITY } from "./record/matrix.js";
import { Path, trace } from "./record/path.js";
import { type Context, State } from "./record/state.js";
import { Start, Tape } from "./record/tape.js";
import { Font, Fonts } from "./record/text.js";
import type { Settings } from "./settings.js";
import type { Allowance } from "./watch/path-objects.js";
import type { Source } from "./watch/source.js";
import { Sources } from "./watch/sources.js";
import { patchesOn } from "./watch/hooks.js";
import type { Ticket } from "./watch/watch.js";

export const SESSION = Symbol("prebake");

const LONGEST_SIDE = 16384;
/** A tape is flushed at this many numbers, which bounds the memory of a task that never ends. */
const MOST_NUMBERS = 1 << 23;
/** The planner recurses for each clip. */
const MOST_CLIPS = 64;
const PATHS_MEASURED_PER_FRAME = 4;

/**
 * All that one planned canvas keeps: its state, its draws so far, and who is to make them.
 *
 * The real context stays in its default state, with our members laid over it. They are lifted off
 * while the browser's own are needed.
 */
export class Session implements Allowance {
  readonly tape = new Tape();
  readonly path = new Path(64);
  readonly defaults: State;
  readonly fonts: Fonts;
  readonly sources = new Sources(() => this.settings);
  /** The extras that each assignment leads to. */
  readonly assignments = new Recent<Extras>(64);
  /** A canvas with no alpha treats some blends in its own way. */
  readonly opaque: boolean;
  /** Whether the canvas is of another document, whose fonts a bake would lack. */
  readonly isForeign: boolean;
  state: State;
  depth = 0;
  width = 0;
  height = 0;
  ticket: Ticket = { holder: this };
  /** The frame under way. */
  ledger = new Ledger();
  /** Whether the draws are only a sample, which must not reach the canvas. */
  rehearsing = false;
  /** Is told of each tape as it is flushed, and of each draw that does not go on one. */
  listener: ((passed?: string) => void) | undefined;
  /** Whether the real context may have saved states or a clip from before it was planned. */
  inherits = true;
  /** Whether it has turned out to have no saved states. */
  hasNoSaves = false;
  paths = PATHS_MEASURED_PER_FRAME;
  /** The path of the last fill, which a stroke may join. */
  filledSerial = 0;
  filledLength = 0;

  private readonly stack: State[];
  private readonly painter: Painter;
  private started: Engine | undefined;
  private failure: string | undefined;
  private lastFrame = new Ledger();
  private isDrawing = false;
  private isLifted = false;
  private isScheduled = false;
  /** The depth of the save that a sample is drawn within. */
  private rehearsalDepth = 0;
  /** Whether the canvas still shows what the engine last drew. */
  private intact = false;
  /** The serial and the length of the path that the real context holds. */
  private traced = "";

  constructor(
    readonly real: Context,
    readonly realm: Realm,
    /** The canvas, as a source for others. */
    readonly own: Source,
    public settings: Settings,
  ) {
    const { canvas } = real;
    const attributes = real.getContextAttributes?.();
    this.opaque = attributes?.alpha === false;
    this.isForeign = "ownerDocument" in canvas && canvas.ownerDocument !== globalThis.document;
    if ((attributes?.colorSpace ?? "srgb") !== "srgb") this.failure = "colour space";
    this.defaults = new State(new Font("10px sans-serif"), realm.extras);
    this.stack = [(this.state = this.defaults.clone())];
    this.painter = new Painter(this.tape, realm);
    this.fonts = new Fonts(this, canvas);
    [this.width, this.height] = [canvas.width, canvas.height];
  }

  get eager(): boolean {
    return this.rehearsing || this.settings.bakesAll;
  }

  /** The engine, if it has loaded and can draw on this canvas. It starts when it is first needed. */
  get engine(): Engine | undefined {
    if (this.started || this.failure || !isLoaded()) return this.started;
    const { profile, numbers, snap } = this.settings;
    try {
      if (profile) loadProfile(profile);
      this.started = new Engine(this.real, numbers);
      this.painter.isExact = snap === 0;
      this.sources.inspector.inSoftware = this.started.isPixelBound();
    } catch (error) {
      this.fail(error);
    }
    return this.started;
  }

  get stats(): Stats {
    this.endFrame();
    return this.lastFrame.stats;
  }

  /** Goes on under other settings, with an empty cache. */
  configure(settings: Settings): void {
    this.endFrame();
    this.stopEngine();
    this.settings = settings;
  }

  save(): void {
    const { state } = this;
    this.state = this.stack[++this.depth]?.copy(state) ?? (this.stack[this.depth] = state.clone());
    this.tape.save();
  }

  restore(): void {
    this.tape.restore(this.depth);
    this.state = this.stack[--this.depth];
  }

  /** Runs `draw` between a save and a restore, however it leaves the stack. */
  within(draw: () => void): void {
    const { depth } = this;
    this.save();
    try {
      draw();
    } finally {
      while (this.depth > depth) this.restore();
    }
  }

  /** Follows the real context, which has just lost its pixels and its state. */
  reset(): void {
    // Not every browser resets an OffscreenCanvas that is given the size it has.
    this.realm.native.reset?.call(this.real);
    this.resetState(Start.Keep);
    [this.intact, this.inherits, this.traced] = [false, false, ""];
    [this.width, this.height] = [this.real.canvas.width, this.real.canvas.height];
  }

  /** Does what a reset does by way of the tape, so that damage can be tracked; or says that it cannot. */
  resetOnTape(): boolean {
    if (this.rehearsing) {
      while (this.depth > this.rehearsalDepth) this.restore();
      this.state.copy(this.defaults);
      this.path.clear();
      return true;
    }
    if (this.inherits) return false;
    this.beforeDraw();
    this.resetState(Start.Transparent);
    return true;
  }

  /** Call this before anything goes on the tape. */
  beforeDraw(): void {
    if (this.isDrawing && this.tape.length < MOST_NUMBERS) return;
    this.flush();
    if (!this.rehearsing) this.own.beforeWrite();
    this.isDrawing = true;
    this.wake();
  }

  /** Sees that the frame will end before the browser paints. */
  wake(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      this.endFrame();
    });
  }

  /** Makes a call on the real context, in its default state or in `state`, and then restores that. */
  natively<T>(call: (real: Context) => T, state?: State): T {
    return this.lifted((real) => {
      real.save();
      try {
        state?.assign(real, this.defaults);
        return call(real);
      } finally {
        real.restore();
      }
    });
  }

  /** Runs `call` with our members off the context. */
  lifted<T>(call: (real: Context) => T): T {
    const { real, realm, isLifted } = this;
    if (isLifted) return call(real);
    this.isLifted = true;
    // The page's patches have had their turn, and would call our members again.
    const patches = patchesOn(real, realm.base);
    for (const [name] of patches) Reflect.deleteProperty(real, name);
    Object.setPrototypeOf(real, realm.native);
    try {
      return call(real);
    } finally {
      Object.setPrototypeOf(real, realm.overlay);
      for (const [name, patch] of patches) Reflect.defineProperty(real, name, patch);
      this.isLifted = false;
    }
  }

  /** Has the browser make a call that touches no pixel, in the page's state and on its path. */
  ask(name: string, given: ArrayLike<unknown>): unknown {
    return this.natively((real) => {
      this.tracePath(real);
      this.state.assign(real, this.defaults);
      // Single precision could give it an inverse.
      if (this.state.determinant === 0) real.scale(0, 0);
      return Reflect.apply(Reflect.get(real, name) as () => unknown, real, given);
    });
  }

  /** Has the browser make a draw that cannot go on the tape, in order. */
  pass(cause: string, name: string, given: ArrayLike<unknown>): unknown {
    if (this.rehearsing) return undefined;
    this.beforeDraw();
    this.touch();
    this.listener?.(cause);
    this.ledger.pass(cause);
    return this.natively((real) => {
      this.applyClips(real, 0, Infinity);
      return this.ask(name, given);
    });
  }

  /** Gets ready for something else to change the pixels. */
  touch(): void {
    this.flush();
    this.intact = false;
  }

  /** Makes the draws so far. */
  flush(): void {
    const { tape } = this;
    if (this.rehearsing || this.isLifted || (!this.isDrawing && tape.length < MOST_NUMBERS)) return;
    this.isDrawing = false;
    if (tape.isEmpty) return this.endTape();
    this.listener?.();
    const obstacle = this.obstacle ?? this.render();
    if (obstacle) {
      this.natively((real) => replay(real, tape, this.painter));
      this.ledger.pass(obstacle, tape.draws);
    }
    this.intact = !obstacle;
    this.endTape();
  }

  endFrame(): void {
    if (this.rehearsing) return;
    this.flush();
    this.fonts.endFrame();
    // Measuring text makes no frame.
    if (this.ledger.isEmpty) return;
    [this.lastFrame, this.ledger] = [this.ledger, new Ledger()];
    this.paths = PATHS_MEASURED_PER_FRAME;
    this.sources.inspector.endFrame();
    this.sources.inspector.inSoftware = this.started?.isPixelBound() ?? false;
  }

  prewarm(draw: () => void, milliseconds: number): boolean {
    this.endFrame();
    this.lastFrame.settle();
    const { engine, sources, tape } = this;
    this.rehearsing = sources.inspector.eager = true;
    this.rehearsalDepth = this.depth + 1;
    try {
      this.within(draw);
      if (this.obstacle) return true;
      return this.lifted((real) => engine!.prewarm(real, this.painter, tape.view(), milliseconds));
    } finally {
      this.rehearsing = sources.inspector.eager = this.isDrawing = false;
      this.ledger = new Ledger();
      this.endTape();
    }
  }

  explain(): Explanation {
    this.endFrame();
    return this.lastFrame.explain();
  }

  /** Hands the saved states, the clips and the path over to the real context, and frees the rest. */
  dispose(): void {
    this.endFrame();
    this.stopEngine();
    this.lifted((real) => {
      for (let depth = 0; depth <= this.depth; depth++) {
        if (depth > 0) real.save();
        this.applyClips(real, depth, depth);
        this.stack[depth].assign(real, this.stack[depth - 1] ?? this.defaults);
      }
      this.tracePath(real);
      this.state.applyTo(real);
    });
  }

  /** Why the engine cannot draw the tape, if it cannot. */
  private get obstacle(): string | undefined {
    const { width, height } = this;
    if (!this.engine) return this.failure ?? "the engine has not loaded";
    if (!(Math.min(width, height) > 0 && Math.max(width, height) <= LONGEST_SIDE)) return "canvas size";
    return this.tape.deepest > MOST_CLIPS ? "too many clips" : undefined;
  }

  /** Returns the cause, if it fails. */
  private render(): string | undefined {
    const { tape, ledger, painter, intact } = this;
    const engine = this.started!;
    try {
      ledger.settle();
      const stats = this.lifted((real) =>
        engine.render(real, painter, tape.view(), tape.start, intact, !ledger.hasBegun),
      );
      ledger.add(stats, () => (this.started === engine ? engine.explain() : new Float64Array()));
    } catch (error) {
      this.fail(error);
    }
    return this.failure;
  }

  private fail(error: unknown): void {
    console.warn("prebake: the engine failed, so this canvas is drawn directly from now on.", error);
    // After a trap, not even freeing it is safe.
    [this.failure, this.started] = ["an earlier failure", undefined];
  }

  private stopEngine(): void {
    this.lastFrame.settle();
    this.started?.free();
    [this.started, this.intact] = [undefined, false];
  }

  private endTape(): void {
    this.tape.rewind();
    this.painter.rest();
    this.traced = "";
    this.ticket.holder = undefined;
    this.ticket = { holder: this };
  }

  private resetState(start: Start): void {
    this.tape.clips.length = this.depth = 0;
    this.tape.rewind(start);
    this.path.clear();
    this.state = this.stack[0].copy(this.defaults);
  }

  /** Applies the open clips that were made from so many saves deep to so many. */
  private applyClips(real: Context, from: number, to: number): void {
    for (const { at, depth } of this.tape.clips) {
      if (depth < from || depth > to) continue;
      this.painter.replay(real, Kept.Nothing, at);
      this.traced = "";
    }
  }

  /** Gives the real context the current path, which changes its transform. */
  private tracePath(real: Context): void {
    const { path } = this;
    const wanted = `${path.serial} ${path.length}`;
    if (this.traced === wanted) return;
    real.beginPath();
    path.first.applyTo(real);
    trace(real, path.data, 0, path.length, IDENTITY);
    this.traced = wanted;
  }
}

/** A context with our members laid over it. */
export interface Planned {
  [SESSION]: Session;
}
