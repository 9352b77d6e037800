import { CAPS, JOINS, QUALITIES } from "../codes.js";
import { type Path, trace } from "./path.js";
import type { Clip, Context, Matrix, State } from "./state.js";
import { ALIGNS, BASELINES } from "./text.js";

/**
 * The real context, which is given the page's state only when a call has to go to it. That state
 * lies inside one `save`, so that one `restore` gives the planner a context with no clip or effect.
 */
export class Native {
  private readonly applied: State;
  private lent = false;

  constructor(
    readonly real: Context,
    private readonly defaults: State,
    private readonly path: Path,
  ) {
    this.applied = defaults.clone();
  }

  /** Puts the real context back in its default state. */
  release(): void {
    if (this.lent) this.real.restore();
    this.forget();
  }

  /** Takes note that the browser has done so. */
  forget(): void {
    this.lent = false;
    this.path.traced = -1;
  }

  /** Gives the real context `state`. */
  sync(state: State): Context {
    const { real, applied } = this;
    if (!this.lent || applied.clip !== state.clip) {
      this.release();
      real.save();
      this.lent = true;
      applied.copy(this.defaults);
      this.applyClip(state.clip);
    }
    assign(real, state, applied);
    applied.copy(state);
    return real;
  }

  /** The same, with the current path too. */
  syncPath(state: State): Context {
    const { path } = this;
    const real = this.sync(state);
    if (path.traced === path.length) return real;
    // Only a path under one transform can be taken up where it was left.
    if (path.traced < 0 || !path.regular) {
      real.beginPath();
      path.traced = 0;
    }
    const moved = !path.regular || !path.first.isPlacedAs(state);
    if (moved) place(real, path.first);
    trace(real, path.data, path.traced, path.length);
    if (moved) place(real, state);
    path.traced = path.length;
    return real;
  }

  private applyClip(clip: Clip | undefined): void {
    if (!clip) return;
    const chain: Clip[] = [];
    for (let link: Clip | undefined = clip; link; link = link.box ? undefined : link.outer)
      chain.unshift(link);
    for (const link of chain) link.apply(this.real);
    this.real.resetTransform();
  }
}

export function place(context: Context, { a, b, c, d, e, f }: Matrix): void {
  context.setTransform(a, b, c, d, e, f);
}

/** Takes a context from one state to another, but for its clip. */
export function assign(real: Context, to: State, from: State): void {
  if (!to.isPlacedAs(from)) place(real, to);
  if (to.alpha !== from.alpha) real.globalAlpha = to.alpha;
  if (to.operation !== from.operation) real.globalCompositeOperation = to.operation;
  if (to.fill !== from.fill) real.fillStyle = to.fill;
  if (to.stroke !== from.stroke) real.strokeStyle = to.stroke;
  if (to.lineWidth !== from.lineWidth) real.lineWidth = to.lineWidth;
  if (to.cap !== from.cap) real.lineCap = CAPS[to.cap];
  if (to.join !== from.join) real.lineJoin = JOINS[to.join];
  if (to.miterLimit !== from.miterLimit) real.miterLimit = to.miterLimit;
  if (to.dashes !== from.dashes) real.setLineDash(to.dashes);
  if (to.dashOffset !== from.dashOffset) real.lineDashOffset = to.dashOffset;
  if (to.font !== from.font) real.font = to.font.css;
  if (to.align !== from.align) real.textAlign = ALIGNS[to.align];
  if (to.baseline !== from.baseline) real.textBaseline = BASELINES[to.baseline];
  if (to.smoothing !== from.smoothing) real.imageSmoothingEnabled = to.smoothing;
  if (to.quality !== from.quality) real.imageSmoothingQuality = QUALITIES[to.quality];
  if (to.extras !== from.extras) {
    for (const [name, value] of Object.entries(to.extras.values)) {
      if (value !== from.extras.values[name]) Reflect.set(real, name, value);
    }
  }
}
