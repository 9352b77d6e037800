import { packed } from "../../color.js";
import { Numbers } from "../../numbers.js";
import { paintWatchOf } from "../watch/paints.js";
import { type Ticket, idOfString } from "../watch/watch.js";
import { ARITY, At, Code, Flag, Step, geometryOf } from "./layout.js";
import { Matrix } from "./matrix.js";
import type { Path } from "./path.js";
import type { State, Style } from "./state.js";

/** What a tape starts by doing, if not clearing to a colour. */
export const enum Start {
  Keep = -2,
  Transparent,
}

/** Gradients whose points agree to one part in this many of a device pixel are the same. */
const PARTS_OF_A_PIXEL = 512;
const [inverse, relative] = [new Matrix(), new Matrix()];

/** The draws since the last flush, in the form that `layout.ts` describes. */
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
      const length = 2 + data[clip.at + At.Length];
      data.copyWithin(this.length, clip.at, clip.at + length);
      clip.at = this.claim(length);
      const object = geometryOf(data, clip.at) + 1;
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
    const at = (this.last = this.claim(At.End));
    const { data } = this;
    const unmixed = (flags & (Flag.Clip | Flag.Clear)) !== 0;
    data[at] = code;
    data[at + At.A] = state.a;
    data[at + At.B] = state.b;
    data[at + At.C] = state.c;
    data[at + At.D] = state.d;
    data[at + At.E] = state.e;
    data[at + At.F] = state.f;
    data[at + At.X] = x;
    data[at + At.Y] = y;
    data[at + At.Alpha] = unmixed ? 1 : state.alpha;
    data[at + At.Blend] = unmixed ? 0 : state.blend;
    data[at + At.Flags] = flags;
    if (flags & (Flag.Filter | Flag.Shadow)) this.effects(flags, state);
  }

  private effects(flags: number, state: State): void {
    const { filter, shadow, shadowRgb } = state;
    if (filter) {
      this.add2(this.keep(filter.css), filter.id);
      this.add(filter.reach || 0);
    }
    if (flags & Flag.Shadow) {
      const color = packed(shadowRgb, state.shadowAlpha);
      if (shadowRgb < 0) this.add2(-1 - this.keep(shadow), -idOfString(shadow));
      else this.add2(color, color);
      this.add(state.shadowBlur);
      this.add2(state.shadowX, state.shadowY);
    }
  }

  /** Ends the last record with the fill or the stroke that `flags` names, if either. */
  end(flags: number, state: State, ticket: Ticket): void {
    if (flags & Flag.Fill) this.paint(state.fill, state.fillRgb, state.fillAlpha, state, ticket);
    if (flags & Flag.Stroke) {
      this.paint(state.stroke, state.strokeRgb, state.strokeAlpha, state, ticket);
      this.add4(state.lineWidth, state.cap, state.join, state.miterLimit);
      if (state.dashes.length === 0) this.add2(0, 0);
      else this.dashes(state);
    }
    this.data[this.last + At.Length] = this.length - this.last - 2;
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
    const count = this.claim(1);
    inverse.invert(state);
    this.addMatrix(first.a, first.b, first.c, first.d, first.e, first.f);
    this.data[this.last + At.X] = relative.a * data[1] + relative.c * data[2] + relative.e;
    this.data[this.last + At.Y] = relative.b * data[1] + relative.d * data[2] + relative.f;
    for (let at = 0; at < path.length; at += 1 + ARITY[data[at]]) {
      if (data[at] === Step.Matrix) {
        this.addMatrix(data[at + 1], data[at + 2], data[at + 3], data[at + 4], data[at + 5], data[at + 6]);
      } else {
        for (let offset = 0; offset <= ARITY[data[at]]; offset++) this.add(data[at + offset]);
      }
    }
    this.data[count] = this.length - count - 1;
  }

  private addMatrix(a: number, b: number, c: number, d: number, e: number, f: number): void {
    relative.placeAs(inverse);
    relative.multiply(a, b, c, d, e, f);
    this.add(Step.Matrix);
    this.add4(relative.a, relative.b, relative.c, relative.d);
    this.add2(relative.e, relative.f);
  }

  private dashes({ dashOffset, dashes }: State): void {
    this.add2(dashOffset, dashes.length);
    for (const length of dashes) this.add(length);
  }

  private paint(style: Style, rgb: number, alpha: number, state: State, ticket: Ticket): void {
    if (rgb < 0) return this.shader(style, state, ticket);
    const at = this.claim(3);
    const { data } = this;
    data[at] = rgb;
    data[at + 1] = alpha;
    data[at + 2] = 0;
  }

  private shader(style: Style, state: State, ticket: Ticket): void {
    this.add2(-1 - this.keep(style), state.sampling);
    if (typeof style === "string") return this.add2(1, idOfString(style));
    const watch = paintWatchOf(style);
    watch.use(ticket);
    const { content } = watch;
    const at = this.claim(2 + content.length) + 1;
    this.data[at - 1] = content.length + 1;
    this.data[at + content.length] = watch.stops.id;
    for (let offset = 0; offset < content.length; offset++) this.data[at + offset] = content[offset];
    // Its points count from the anchor, so that a gradient which moves with its shape stays the same.
    const { data, last } = this;
    const parts = state.stretch * PARTS_OF_A_PIXEL;
    for (let offset = 0; offset < watch.coordinates; offset++) {
      data[at + offset] = Math.round((data[at + offset] - data[last + At.X + (offset & 1)]) * parts);
    }
  }
}
