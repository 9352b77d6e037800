import { packed } from "../../color.js";
import { Numbers } from "../../numbers.js";
import {
  ARITY,
  Code,
  FilterAt,
  Flag,
  HeaderAt,
  PaintAt,
  PathObjectAt,
  PenAt,
  PositionAt,
  ShadowAt,
  Start,
  Step,
} from "../../wasm/layout.js";
import { paintWatchOf } from "../watch/paints.js";
import { type Ticket, idOfString } from "../watch/watch.js";
import { geometryOf } from "./layout.js";
import { Matrix } from "./matrix.js";
import type { Path } from "./path.js";
import type { State, Style } from "./state.js";

/** Gradients whose points agree to one part in this many of a device pixel are the same. */
const PARTS_OF_A_PIXEL = 512;
const [inverse, relative, given] = [new Matrix(), new Matrix(), new Matrix()];

/** The draws since the last flush, laid out as `crates/web/tape` says. */
export class Tape extends Numbers {
  draws = 0;
  /** A colour, or a `Start`. */
  start: number = Start.Keep;
  objects: unknown[] = [];
  /** The most clips that any draw is under. */
  deepest = 0;
  /** For each open clip: where its record is, and how many states were saved. */
  readonly clips: { at: number; depth: number }[] = [];
  /** For each open span: where it starts, and the draws before it. */
  private readonly spans: number[] = [];
  private openSpans = 0;
  /** Where the last record starts and ends. */
  last = -1;
  private lastEnd = -1;

  get isEmpty(): boolean {
    return this.draws === 0 && this.start === Start.Keep;
  }

  /** Whether nothing has followed the last record. */
  get endsWithRecord(): boolean {
    return this.lastEnd === this.length;
  }

  /** Drops all that it holds but the open clips. */
  rewind(start: number = Start.Keep): void {
    const { data, objects } = this;
    this.length = this.draws = this.openSpans = 0;
    this.objects = [];
    this.start = start;
    this.lastEnd = -1;
    this.deepest = this.clips.length;
    for (const clip of this.clips) {
      const length = data[clip.at + HeaderAt.Length];
      data.copyWithin(this.length, clip.at, clip.at + length);
      clip.at = this.claim(length);
      const object = geometryOf(data, clip.at) + PathObjectAt.Object;
      if (data[clip.at] === Code.PathObject) data[object] = this.keep(objects[data[object]]);
    }
  }

  save(): void {
    this.spans[this.openSpans++] = this.length;
    this.spans[this.openSpans++] = this.draws;
    this.add(Code.Open);
  }

  /** Ends the span and the clips of the state that was `depth` deep. */
  restore(depth: number): void {
    const { clips } = this;
    while (clips.length > 0 && clips[clips.length - 1].depth >= depth) {
      clips.pop();
      this.add(Code.Close);
    }
    if (this.openSpans === 0) return;
    const draws = this.draws - this.spans[--this.openSpans];
    const start = this.spans[--this.openSpans];
    if (draws > 1) this.add(Code.Close);
    else if (draws === 1) this.data[start] = Code.Skip;
    else this.length = start;
  }

  /** Begins a record, up to its geometry. */
  begin(code: Code, flags: number, state: State, x: number, y: number): void {
    const at = (this.last = this.claim(HeaderAt.End));
    const { data } = this;
    const unmixed = (flags & (Flag.Clip | Flag.Clear)) !== 0;
    data[at] = code;
    data[at + HeaderAt.A] = state.a;
    data[at + HeaderAt.B] = state.b;
    data[at + HeaderAt.C] = state.c;
    data[at + HeaderAt.D] = state.d;
    data[at + HeaderAt.E] = state.e;
    data[at + HeaderAt.F] = state.f;
    data[at + HeaderAt.X] = x;
    data[at + HeaderAt.Y] = y;
    data[at + HeaderAt.Alpha] = unmixed ? 1 : state.alpha;
    data[at + HeaderAt.Blend] = unmixed ? 0 : state.blend;
    data[at + HeaderAt.Flags] = flags;
    if (flags & (Flag.Filter | Flag.Shadow)) this.effects(flags, state);
  }

  private effects(flags: number, state: State): void {
    const { filter, shadow, shadowRgb } = state;
    if (filter) {
      const at = this.claim(FilterAt.End);
      this.data[at + FilterAt.Object] = this.keep(filter.css);
      this.data[at + FilterAt.Id] = filter.id;
      this.data[at + FilterAt.Reach] = filter.reach || 0;
    }
    if (flags & Flag.Shadow) {
      const color = packed(shadowRgb, state.shadowAlpha);
      const at = this.claim(ShadowAt.End);
      this.data[at + ShadowAt.Paint] = shadowRgb < 0 ? -1 - this.keep(shadow) : color;
      this.data[at + ShadowAt.Id] = shadowRgb < 0 ? -idOfString(shadow) : color;
      this.data[at + ShadowAt.Blur] = state.shadowBlur;
      this.data[at + ShadowAt.X] = state.shadowX;
      this.data[at + ShadowAt.Y] = state.shadowY;
    }
  }

  /** Makes room for the last record's geometry, and says where that is. */
  claimGeometry(length: number): number {
    const count = this.claim(1 + length);
    this.data[count] = length;
    return count + 1;
  }

  /** Ends the last record with the fill or the stroke that `flags` names, if either. */
  end(flags: number, state: State, ticket: Ticket): void {
    if (flags & Flag.Fill) this.paint(state.fill, state.fillRgb, state.fillAlpha, state, ticket);
    if (flags & Flag.Stroke) {
      // It differs from the record's own only where a stroke has joined a fill of another alpha.
      const alpha = state.alpha / this.data[this.last + HeaderAt.Alpha] || 1;
      this.paint(state.stroke, state.strokeRgb, state.strokeAlpha * alpha, state, ticket);
      this.pen(state);
    }
    this.data[this.last + HeaderAt.Length] = this.length - this.last;
    this.lastEnd = this.length;
    if (!(flags & Flag.Clip)) this.draws++;
  }

  /** Has the last record clip until the state that is `depth` deep is restored. */
  openClip(depth: number): void {
    this.deepest = Math.max(this.deepest, this.clips.push({ at: this.last, depth }));
  }

  /** Returns the index of an object that a record needs. */
  keep(object: unknown): number {
    const { objects } = this;
    const last = objects.length - 1;
    return last >= 0 && objects[last] === object ? last : objects.push(object) - 1;
  }

  /** Adds the steps of a path that was built under other transforms than `state`'s. */
  addRelative(path: Path, state: State): void {
    const { data, first } = path;
    const [x, y] = [data[1 + PositionAt.X], data[1 + PositionAt.Y]];
    const count = this.claim(1);
    inverse.invert(state);
    this.addMatrix(first);
    this.data[this.last + HeaderAt.X] = relative.a * x + relative.c * y + relative.e;
    this.data[this.last + HeaderAt.Y] = relative.b * x + relative.d * y + relative.f;
    for (let at = 0; at < path.length; at += 1 + ARITY[data[at]]) {
      if (data[at] === Step.Matrix) {
        this.addMatrix(given.read(data, at + 1));
      } else {
        for (let offset = 0; offset <= ARITY[data[at]]; offset++) this.add(data[at + offset]);
      }
    }
    this.data[count] = this.length - count - 1;
  }

  private addMatrix({ a, b, c, d, e, f }: Matrix): void {
    relative.placeAs(inverse);
    relative.multiply(a, b, c, d, e, f);
    this.add(Step.Matrix);
    relative.addTo(this);
  }

  private pen(state: State): void {
    const { dashes } = state;
    const at = this.claim(PenAt.End + dashes.length);
    const { data } = this;
    data[at + PenAt.Width] = state.lineWidth;
    data[at + PenAt.Cap] = state.cap;
    data[at + PenAt.Join] = state.join;
    data[at + PenAt.MiterLimit] = state.miterLimit;
    data[at + PenAt.DashOffset] = dashes.length > 0 ? state.dashOffset : 0;
    data[at + PenAt.DashCount] = dashes.length;
    if (dashes.length > 0) data.set(dashes, at + PenAt.End);
  }

  private paint(style: Style, rgb: number, alpha: number, state: State, ticket: Ticket): void {
    const at = this.claim(PaintAt.End);
    this.data[at + PaintAt.Value] = rgb < 0 ? -1 - this.keep(style) : rgb;
    this.data[at + PaintAt.Alpha] = alpha;
    if (rgb < 0) this.identity(style, state, ticket);
    this.data[at + PaintAt.IdentityLength] = this.length - at - PaintAt.End;
  }

  /** Adds what tells a gradient, a pattern or a wide colour from any other. */
  private identity(style: Style, state: State, ticket: Ticket): void {
    this.add(state.sampling);
    if (typeof style === "string") return this.add(idOfString(style));
    const watch = paintWatchOf(style);
    watch.use(ticket);
    const { content } = watch;
    const at = this.claim(content.length);
    for (let offset = 0; offset < content.length; offset++) this.data[at + offset] = content[offset];
    this.add(watch.stops.id);
    // Its points count from the anchor, so that a gradient which moves with its shape stays the same.
    const { data, last } = this;
    const parts = state.stretch * PARTS_OF_A_PIXEL;
    for (let offset = 0; offset < watch.coordinates; offset++) {
      data[at + offset] = Math.round((data[at + offset] - data[last + HeaderAt.X + (offset & 1)]) * parts);
    }
  }
}
