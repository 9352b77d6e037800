import { type Explanation, type Stats, addStats, explanation, noStats } from "../report.js";
import type { Engine } from "../wasm/drop_in.js";
import { Native } from "./native.js";
import { Path } from "./path.js";
import { CHANGING, Sources, unflushed, wrapped } from "./sources.js";
import { type Context, State, extrasOf } from "./state.js";
import { Tape } from "./tape.js";
import { Font, Fonts } from "./text.js";

export interface Settings {
  snap: number;
  staticCanvases: boolean;
  /** The defaults of the properties that are only ever passed on. */
  extras: Record<string, unknown>;
}

const LONGEST_SIDE = 16384;
/** A tape is flushed at this many draws, well within what a list can hold. */
const MOST_DRAWS = 1 << 19;

/** All that one wrapped canvas keeps: its state, its draws so far, and who is to make them. */
export class Session {
  readonly tape = new Tape();
  readonly path = new Path();
  readonly defaults: State;
  readonly native: Native;
  readonly fonts: Fonts;
  readonly sources: Sources;
  readonly engine: Engine;
  readonly snap: number;
  /** A canvas with no alpha treats some blends in its own way. */
  readonly opaque: boolean;
  state: State;
  width = 0;
  height = 0;
  rightToLeft = false;
  /** Why nothing at all can be planned, if that is so. */
  obstacle: string | undefined;
  /** Whether the draws are only a sample, which must not reach the canvas. */
  rehearsing = false;
  /** Is told of each tape as it is flushed, and of each draw that passes through. */
  listener: ((passed?: string) => void) | undefined;
  /** Of the last frame. */
  stats = noStats();
  culled = 0;

  private readonly stack: State[];
  private depth = 0;
  private failure: string | undefined;
  private inFrame = false;
  /** Whether the canvas still shows what the engine last drew. */
  private intact = false;
  private tally: Stats = noStats();
  private passes = new Map<string, number>();
  private lastPasses = new Map<string, number>();
  private planned = false;
  private lastPlanned = false;

  constructor(
    readonly real: Context,
    settings: Settings,
    start: (artist: Tape) => Engine,
  ) {
    const attributes = real.getContextAttributes?.();
    this.opaque = attributes?.alpha === false;
    if ((attributes?.colorSpace ?? "srgb") !== "srgb") this.failure = "colour space";
    this.snap = settings.snap;
    this.engine = start(this.tape);
    this.defaults = new State(new Font("10px sans-serif"), extrasOf(settings.extras, settings.extras));
    this.stack = [(this.state = this.defaults.clone())];
    this.native = new Native(real, this.defaults, this.path);
    this.fonts = new Fonts(real);
    this.sources = new Sources(this, real.canvas, settings.staticCanvases);
    this.reset();
  }

  /** Follows the real context, which has just lost its pixels and its state. */
  reset(): void {
    const { canvas } = this.real;
    this.tape.rewind();
    this.path.clear();
    this.native.forget();
    this.depth = 0;
    this.state = this.stack[0].copy(this.defaults);
    this.intact = false;
    [this.width, this.height] = [canvas.width, canvas.height];
    const fits = Math.min(this.width, this.height) > 0 && Math.max(this.width, this.height) <= LONGEST_SIDE;
    this.obstacle = this.failure ?? (fits ? undefined : "canvas size");
    // Asking for the computed style here would force a layout each time a program clears by resizing.
    this.rightToLeft =
      this.real.direction === "rtl" ||
      canvas.closest?.("[dir]")?.getAttribute("dir") === "rtl" ||
      this.rightToLeft;
  }

  save(): void {
    const { state } = this;
    this.state = this.stack[++this.depth]?.copy(state) ?? (this.stack[this.depth] = state.clone());
    this.tape.open();
  }

  restore(): void {
    if (this.depth === 0) return;
    this.state = this.stack[--this.depth];
    this.tape.close();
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

  /** Why a draw that reaches `extent` from `x`, `y` cannot be planned, whatever its style. */
  hindrance(x: number, y: number, extent: number): string | undefined {
    const { state } = this;
    this.wake();
    if (this.tape.draws >= MOST_DRAWS) this.flush();
    const known = this.obstacle ?? state.extras.effect;
    if (known !== undefined) return known;
    if (state.blend < 0) return "blend mode";
    if (state.clip && !state.clip.box) return "clip that is not whole pixels";
    const { stretch } = state;
    const distance = (Math.abs(x) + Math.abs(y)) * stretch + Math.abs(state.e) + Math.abs(state.f);
    const flat = !(Math.abs(state.a * state.d - state.b * state.c) > 1e-9);
    return extent * stretch < 1e6 && distance < 1e9 && !flat ? undefined : "extreme coordinates";
  }

  /** Sees that the frame will end before the browser paints. */
  wake(): void {
    if (this.inFrame) return;
    this.inFrame = true;
    unflushed.add(this);
    queueMicrotask(() => this.endFrame());
  }

  /** The real context in the page's state, for a call that touches no pixel. */
  synced(): Context {
    return this.native.sync(this.state);
  }

  /** The real context, ready for a draw that is not planned; or nothing, during a rehearsal. */
  pass(cause: string, withPath = false): Context | undefined {
    if (this.rehearsing) return undefined;
    this.wake();
    this.touch();
    this.listener?.(cause);
    this.tally.passed++;
    this.passes.set(cause, (this.passes.get(cause) ?? 0) + 1);
    return withPath ? this.native.syncPath(this.state) : this.synced();
  }

  /** Gets ready for something else to change the pixels. */
  touch(): void {
    this.flush();
    this.intact = false;
  }

  setImage(id: number, picture: unknown, width: number, height: number, quality: number): void {
    this.engine.setImage(id, picture, width, height, quality);
  }

  /** Makes the draws so far. */
  flush(): void {
    const { tape } = this;
    if (tape.isEmpty || this.rehearsing) return;
    this.listener?.();
    this.native.release();
    try {
      addStats(this.tally, this.engine.render(tape.view(), tape.clearRgb, tape.clearAlpha, this.intact));
      this.intact = this.planned = true;
    } catch (error) {
      console.warn("prebake: a frame failed, so this canvas is drawn directly from now on.", error);
      this.obstacle = this.failure = "an earlier failure";
    }
    tape.rewind();
  }

  endFrame(): void {
    if (!this.inFrame || this.rehearsing) return;
    this.flush();
    this.inFrame = false;
    unflushed.delete(this);
    this.fonts.endFrame();
    // Measuring text makes no frame.
    if (!this.planned && this.passes.size === 0 && this.culled === 0) return;
    this.sources.endFrame();
    this.tally.culled += this.culled;
    [this.stats, this.tally, this.culled] = [this.tally, noStats(), 0];
    [this.lastPasses, this.passes] = [this.passes, this.lastPasses];
    [this.lastPlanned, this.planned] = [this.planned, false];
    this.passes.clear();
  }

  prewarm(draw: () => void, milliseconds: number): boolean {
    this.endFrame();
    this.rehearsing = true;
    try {
      this.within(draw);
      this.lastPlanned = false;
      return this.engine.prewarm(this.tape.view(), milliseconds);
    } finally {
      this.rehearsing = false;
      this.culled = 0;
      this.tape.rewind();
      this.endFrame();
    }
  }

  explain(): Explanation {
    this.endFrame();
    const passed = [...this.lastPasses].map(([cause, count]) => ({ cause, count }));
    passed.sort((one, other) => other.count - one.count);
    const advice: string[] = [];
    const changing = this.lastPasses.get(CHANGING);
    if (changing) {
      advice.push(
        `${changing} draws came from canvases or videos, which can change at any time and so are never baked. ` +
          "If they seldom do, use markStatic(source) or the option staticCanvases, and invalidate(source) after a change.",
      );
    }
    if (passed.length > 0 && this.lastPlanned) {
      advice.push(
        "A draw that passes through splits the frame, which is then redrawn whole. The rows show its last part.",
      );
    }
    return explanation(this.lastPlanned ? this.engine.explain() : new Float64Array(), passed, advice);
  }

  /** Hands the state over to the real context, and frees the rest. */
  dispose(): void {
    this.endFrame();
    this.native.syncPath(this.state);
    this.sources.dispose();
    this.fonts.dispose();
    this.engine.free();
    wrapped.delete(this.real.canvas);
  }
}
