import type { Font } from "./text.js";

export type Context = CanvasRenderingContext2D;
export type Style = string | CanvasGradient | CanvasPattern;
/** Left, top, right and bottom, in device pixels. */
export type Box = readonly [number, number, number, number];

export interface Clip {
  outer: Clip | undefined;
  /** What this and the outer clips leave, if that is a rectangle of whole pixels. */
  box: Box | undefined;
  /** Clips a real context. It may change the transform and the current path. */
  apply(context: Context): void;
}

/** The properties that are only ever passed on, such as shadows, and any that browsers add. */
export interface Extras {
  values: Readonly<Record<string, unknown>>;
  /** The one that keeps every draw from being planned, if any does. */
  effect: string | undefined;
  /** Whether any that changes text is set. */
  textual: boolean;
}

export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;

  place(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
  }

  placeAs(other: Matrix): void {
    this.place(other.a, other.b, other.c, other.d, other.e, other.f);
  }

  multiply(p: number, q: number, r: number, s: number, x: number, y: number): void {
    const { a, b, c, d, e, f } = this;
    this.place(
      a * p + c * q,
      b * p + d * q,
      a * r + c * s,
      b * r + d * s,
      a * x + c * y + e,
      b * x + d * y + f,
    );
  }

  isPlacedAs(other: Matrix): boolean {
    const { a, b, c, d, e, f } = other;
    return this.e === e && this.f === f && this.a === a && this.b === b && this.c === c && this.d === d;
  }

  /** No length grows by more than this. */
  get stretch(): number {
    return Math.max(Math.abs(this.a) + Math.abs(this.c), Math.abs(this.b) + Math.abs(this.d));
  }

  /** Whether circles stay round. */
  get isUniform(): boolean {
    const { a, b, c, d } = this;
    return (
      Math.min(Math.abs(a - d) + Math.abs(b + c), Math.abs(a + d) + Math.abs(b - c)) <= this.stretch * 1e-7
    );
  }

  /** Where a rectangle lands, if it stays upright. */
  box(x: number, y: number, width: number, height: number): Box | undefined {
    const { a, b, c, d, e, f } = this;
    if (b !== 0 || c !== 0 || a * d === 0) return undefined;
    const [x0, y0, x1, y1] = [a * x + e, d * y + f, a * (x + width) + e, d * (y + height) + f];
    return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  }
}

/** All that `save` saves. Keywords are kept as their codes. */
export class State extends Matrix {
  alpha = 1;
  operation: GlobalCompositeOperation = "source-over";
  /** The code of the operation, or -1 if it is not planned. */
  blend = 0;
  fill: Style = "#000000";
  /** -1 for a style that is not planned. */
  fillRgb = 0;
  fillAlpha = 1;
  stroke: Style = "#000000";
  strokeRgb = 0;
  strokeAlpha = 1;
  lineWidth = 1;
  cap = 0;
  join = 0;
  miterLimit = 10;
  dashes: readonly number[] = NO_DASHES;
  dashOffset = 0;
  align = 0;
  baseline = 0;
  smoothing = true;
  quality = 0;
  clip: Clip | undefined = undefined;

  constructor(
    public font: Font,
    public extras: Extras,
  ) {
    super();
  }

  copy(from: State): this {
    this.placeAs(from);
    this.alpha = from.alpha;
    this.operation = from.operation;
    this.blend = from.blend;
    this.fill = from.fill;
    this.fillRgb = from.fillRgb;
    this.fillAlpha = from.fillAlpha;
    this.stroke = from.stroke;
    this.strokeRgb = from.strokeRgb;
    this.strokeAlpha = from.strokeAlpha;
    this.lineWidth = from.lineWidth;
    this.cap = from.cap;
    this.join = from.join;
    this.miterLimit = from.miterLimit;
    this.dashes = from.dashes;
    this.dashOffset = from.dashOffset;
    this.font = from.font;
    this.align = from.align;
    this.baseline = from.baseline;
    this.smoothing = from.smoothing;
    this.quality = from.quality;
    this.extras = from.extras;
    this.clip = from.clip;
    return this;
  }

  clone(): State {
    return new State(this.font, this.extras).copy(this);
  }
}

const NO_DASHES: readonly number[] = [];
const TEXTUAL = /^(font|text|direction$|lang$)|Spacing$/;

/** Works out what `values` stop from being planned. */
export function extrasOf(values: Extras["values"], defaults: Extras["values"]): Extras {
  const changed = Object.keys(values).filter((name) => values[name] !== defaults[name]);
  const casts = changed.includes("shadowColor") && changed.some((name) => /^shadow(Blur|Offset)/.test(name));
  const other = changed.find((name) => !name.startsWith("shadow") && !TEXTUAL.test(name));
  // Planned text is drawn from left to right anyway.
  const textual = changed.some((name) => TEXTUAL.test(name) && values[name] !== "ltr");
  return { values, effect: casts ? "shadow" : other, textual };
}
