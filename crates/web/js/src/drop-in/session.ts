import { Recent } from "../recent.js";
import type { Explanation, Stats } from "../report.js";
import { Kept, Start, Term } from "../wasm/layout.js";
import { Account, Chore } from "./aside/account.js";
import type { Aside } from "./aside/aside.js";
import { Audit } from "./aside/audit.js";
import { review, stepAside, takeUp } from "./aside/switching.js";
import { paceCalibration } from "./calibration.js";
import { Driver, type Report } from "./driver.js";
import { Ledger } from "./ledger.js";
import { Painter } from "./paint/painter.js";
import { begin, replay, stir } from "./paint/replay.js";
import { trace } from "./paint/trace.js";
import type { Realm } from "./realm.js";
import type { Extras } from "./record/extras.js";
import { IDENTITY } from "./record/matrix.js";
import { Path } from "./record/path.js";
import { type Context, State } from "./record/state.js";
import { Tape } from "./record/tape.js";
import { Font, Fonts } from "./record/text.js";
import type { Settings } from "./settings.js";
import { patchesOn } from "./watch/hooks.js";
import type { Allowance } from "./watch/path-objects.js";
import { Kind, Source, endFrameLater } from "./watch/source.js";
import { Sources } from "./watch/sources.js";
import type { Ticket } from "./watch/watch.js";

export const SESSION = Symbol("prebake");

/** A tape is flushed at this many numbers, which bounds the memory of a task that never ends. */
const MOST_NUMBERS = 1 << 21;
const PATHS_MEASURED_PER_FRAME = 4;

/**
 * All that one planned canvas keeps: its state, its draws so far, and who is to make them.
 *
 * The real context stays in its default state, with our members laid over it. They are lifted off
 * while the browser's own are needed. While it has stepped aside, the real context has all the state.
 */
export class Session implements Allowance {
  readonly tape = new Tape();
  readonly path = new Path(64);
  readonly defaults: State;
  readonly fonts: Fonts;
  readonly painter: Painter;
  readonly driver: Driver;
  readonly account = new Account();
  readonly audit = new Audit(this);
  readonly stack: State[];
  sources = new Sources(() => this.settings);
  /** The extras that each assignment leads to. */
  readonly assignments = new Recent<Extras>(64);
  /** A canvas with no alpha treats some blends in its own way. */
  readonly opaque: boolean;
  /** Set while calls go straight to the browser. */
  aside: Aside | undefined = undefined;
  state: State;
  depth = 0;
  width = 0;
  height = 0;
  ticket: Ticket = { holder: this };
  /** The frame under way. */
  ledger = new Ledger();
  lastFrame = new Ledger();
  /** Whether the draws are only a sample, which must not reach the canvas. */
  rehearsing = false;
  /** Is told of each tape as it is flushed, and of each draw that does not go on one. */
  listener: ((passed?: string) => void) | undefined;
  /** Whether the real context may have saved states or a clip from before it was planned. */
  inherits = true;
  /** Whether it has turned out to have no saved states. */
  hasNoSaves = false;
  /** How often the page has been seen to read the canvas. */
  reads = 0;
  /** Its bakes are then for frames to come, and outlast a time aside. */
  isPrewarmed = false;
  paths = PATHS_MEASURED_PER_FRAME;
  /** The path of the last fill, which a stroke may join. */
  filledSerial = 0;
  filledLength = 0;

  private isDrawing = false;
  private isLifted = false;
  private isScheduled = false;
  /** How many calls to `within` are under way, which must end as they began. */
  private holds = 0;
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
    this.driver = new Driver(this, attributes);
    this.defaults = new State(new Font("10px sans-serif"), realm.extras);
    this.stack = [(this.state = this.defaults.clone())];
    this.painter = new Painter(this.tape, real, realm);
    this.fonts = new Fonts(this, canvas);
    [this.width, this.height] = [canvas.width, canvas.height];
  }

  /** One that records for a look at `session`, and never draws. */
  static shadowOf({ realm, settings, sources }: Session): Session {
    const shadow = new Session(realm.understudy, realm, new Source(Kind.Canvas), settings);
    return Object.assign(shadow, { sources, rehearsing: true, inherits: false });
  }

  /** Whether the current path is one that only the real context knows. */
  get isPathInherited(): boolean {
    return this.painter.keepsPath;
  }

  set isPathInherited(value: boolean) {
    this.painter.keepsPath = value;
  }

  get eager(): boolean {
    return this.sources.inspector.eager || this.settings.bakesAll;
  }

  get mayStepAside(): boolean {
    return (
      this.settings.mayStepAside && !this.aside && !this.rehearsing && !this.listener && this.holds === 0
    );
  }

  get stats(): Stats {
    this.endFrame();
    return this.lastFrame.stats;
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
    this.holds++;
    try {
      draw();
    } finally {
      this.holds--;
      while (this.depth > depth) this.restore();
      // Only a clip by an inherited path steps aside in here.
      if (this.aside) this.real.restore();
    }
  }

  /** Follows the real context, which has just lost its pixels and its state. */
  reset(): void {
    [this.width, this.height] = [this.real.canvas.width, this.real.canvas.height];
    if (this.aside?.look?.isSampling) this.aside.look.openWindow();
    if (this.aside) return;
    // Not every browser resets an OffscreenCanvas that is given the size it has.
    this.realm.native.reset?.call(this.real);
    this.resetState();
    [this.intact, this.inherits, this.traced] = [false, false, ""];
  }

  /** Does what a reset does by way of the tape, so that damage can be tracked; or says that it cannot. */
  resetOnTape(): boolean {
    if (this.rehearsing) {
      while (this.depth > this.rehearsalDepth) this.restore();
      this.state.copy(this.defaults);
      this.path.clear();
      return true;
    }
    if (this.inherits || this.aside) return false;
    this.beforeDraw();
    this.resetState(Start.Transparent);
    return true;
  }

  /** Whether a draw is to go straight to the browser. It asks first of all, which is the time to step aside. */
  isAside(): boolean {
    if (this.tape.length >= this.account.room) review(this);
    return this.aside !== undefined;
  }

  /** Call this before anything goes on the tape. */
  beforeDraw(): void {
    if (this.isDrawing && this.tape.length < MOST_NUMBERS) return;
    this.flush();
    if (!this.rehearsing) this.own.beforeWrite();
    this.isDrawing = true;
    if (this.account.frame.draws === 0) this.audit.beginFrame();
    this.wake();
  }

  /** Sees that the frame will end before the browser paints. */
  wake(): void {
    if (this.isScheduled || this.rehearsing) return;
    this.isScheduled = true;
    endFrameLater(() => {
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
    this.account.charge(Chore.Question);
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
    this.beforeDraw();
    this.touch();
    this.account.frame.draws++;
    if (this.rehearsing) return undefined;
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

  /** Makes the draws so far: as the engine plans them, unless there is an `obstacle`. */
  flush(obstacle?: string): void {
    const { tape, account, ledger } = this;
    if (this.aside) return this.aside.look?.flush();
    if (this.isLifted || (!this.isDrawing && tape.length < MOST_NUMBERS)) return;
    this.isDrawing = false;
    if (!tape.isEmpty) account.charge(Chore.Flush);
    if (this.rehearsing) return;
    if (tape.isEmpty) return this.endTape();
    this.listener?.();
    account.charge(tape.length);
    account.frame.draws += tape.draws;
    ledger.settle();
    const terms = (this.intact ? Term.Intact : 0) | (ledger.hasBegun ? 0 : Term.BeginsFrame);
    const render = (): Report | undefined => (obstacle ? undefined : this.driver.render(terms));
    const report = this.settings.isAudited && !obstacle ? this.audit.around(render) : render();
    if (report) {
      account.frame.earn(report.yield, ledger.takeCulled());
      ledger.add(report.stats, report.explain);
      if (ledger.stats.calls === 0) this.natively(stir);
    } else {
      this.natively((real) => {
        begin(real, tape);
        replay(real, tape, this.painter);
      });
      ledger.pass(obstacle ?? this.driver.obstacle(tape)!, tape.draws);
    }
    this.intact = report !== undefined;
    this.endTape();
  }

  endFrame(): void {
    if (this.rehearsing || this.aside) return;
    this.flush();
    this.fonts.endFrame();
    const cause = this.account.endFrame(this.audit.verdict);
    // Measuring text makes no frame.
    if (this.ledger.isEmpty) return;
    [this.lastFrame, this.ledger] = [this.ledger, new Ledger()];
    this.paths = PATHS_MEASURED_PER_FRAME;
    this.sources.inspector.endFrame();
    paceCalibration(this.account.last.plain);
    this.driver.endFrame();
    if (cause && this.mayStepAside) stepAside(this, cause).rest();
  }

  prewarm(draw: () => void, milliseconds: number): boolean {
    this.endFrame();
    takeUp(this);
    if (this.aside) return true;
    this.lastFrame.settle();
    this.rehearsing = this.sources.inspector.eager = this.isPrewarmed = true;
    this.rehearsalDepth = this.depth + 1;
    try {
      this.within(draw);
      return this.driver.prewarm(milliseconds);
    } finally {
      this.rehearsing = this.sources.inspector.eager = false;
      this.endRehearsal();
      this.account.reopen();
    }
  }

  /** Forgets a sample. */
  endRehearsal(): void {
    [this.isDrawing, this.ledger, this.paths] = [false, new Ledger(), PATHS_MEASURED_PER_FRAME];
    this.account.endFrame();
    this.endTape();
  }

  explain(): Explanation {
    this.endFrame();
    return this.lastFrame.explain();
  }

  /** Ends a time of planning. */
  stopEngine(keepsCache = false): void {
    this.lastFrame.settle();
    if (!keepsCache) this.driver.stop();
    this.audit.reset();
    this.intact = false;
  }

  endTape(): void {
    this.tape.rewind();
    this.painter.rest();
    this.traced = "";
    this.ticket.holder = undefined;
    this.ticket = { holder: this };
  }

  resetState(start = Start.Keep): void {
    this.tape.clips.length = this.depth = 0;
    this.tape.rewind(start);
    this.path.clear();
    this.isPathInherited = false;
    this.state = this.stack[0].copy(this.defaults);
  }

  /** Applies the open clips that were made from so many saves deep to so many. */
  applyClips(real: Context, from: number, to: number): void {
    for (const { at, depth } of this.tape.clips) {
      if (depth < from || depth > to) continue;
      this.painter.replay(real, Kept.Nothing, at);
      this.traced = "";
    }
  }

  /** Gives the real context the current path, which changes its transform. */
  tracePath(real: Context): void {
    const { path } = this;
    const wanted = `${path.serial} ${path.length}`;
    if (this.traced === wanted || this.isPathInherited) return;
    real.beginPath();
    path.first.applyTo(real);
    trace(real, path.data, 0, path.length, IDENTITY);
    if (path.length === 0 && path.wasClosedEmpty) real.closePath();
    this.traced = wanted;
  }
}

/** A context with our members laid over it. */
export interface Planned {
  [SESSION]: Session;
}
