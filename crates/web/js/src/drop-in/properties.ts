// The context's state. As in a browser, a value that is not valid is ignored.

import { BLENDS, CAPS, JOINS, QUALITIES, codeOf } from "../codes.js";
import { parseColor, parsed } from "../color.js";
import type { Session } from "./session.js";
import { type Style, extrasOf } from "./state.js";
import { ALIGNS, BASELINES } from "./text.js";

export const SESSION = Symbol("prebake");

/** The code of `destination-in`, which reaches the whole canvas and is left to the browser. */
const UNPLANNED_BLEND = 6;

/** The properties that some browsers keep in single precision. */
export const single = { globalAlpha: false, lineWidth: false, miterLimit: false, lineDashOffset: false };

/** Chromium ignores `translate` while the transform has no inverse. */
export const quirks = { flatIgnoresMoves: false };

function stored(value: number, isSingle: boolean): number {
  return isSingle ? Math.fround(value) : value;
}

function keyword(words: readonly string[], value: string, current: number): number {
  const code = codeOf(words, `${value}`);
  return code < 0 ? current : code;
}

/** The style that `value` stands for, with its colour left in `parsed`. */
function styleOf(session: Session, value: Style): Style | undefined {
  if (typeof value !== "string") {
    parsed.rgb = -1;
    if (/^\[object Canvas(Gradient|Pattern)\]$/.test(Object.prototype.toString.call(value))) return value;
    value = `${value as unknown as string}`;
  }
  if (!parseColor(value)) return undefined;
  if (parsed.rgb >= 0 || !/currentcolor/i.test(value)) return value;
  // This one means whatever the element's colour is now.
  const { real } = session;
  real.save();
  real.fillStyle = value;
  value = real.fillStyle;
  real.restore();
  parseColor(value);
  return value;
}

/** Sets a property that is only ever passed on, and lets the browser judge the value. */
export function setExtra(session: Session, name: string, value: unknown): void {
  const { state, defaults } = session;
  if (state.extras.values[name] === value) return;
  const { real } = session;
  session.synced().save();
  try {
    const before: unknown = Reflect.get(real, name);
    Reflect.set(real, name, value);
    const after: unknown = Reflect.get(real, name);
    if (after !== before)
      state.extras = extrasOf({ ...state.extras.values, [name]: after }, defaults.extras.values);
  } finally {
    real.restore();
  }
}

export class Properties {
  declare [SESSION]: Session;

  get globalAlpha(): number {
    return stored(this[SESSION].state.alpha, single.globalAlpha);
  }
  set globalAlpha(value: number) {
    const alpha = +value;
    if (alpha >= 0 && alpha <= 1) this[SESSION].state.alpha = alpha;
  }

  get globalCompositeOperation(): GlobalCompositeOperation {
    return this[SESSION].state.operation;
  }
  set globalCompositeOperation(value: GlobalCompositeOperation) {
    const { state, real, opaque } = this[SESSION];
    let operation = `${value}` as const;
    if (codeOf(BLENDS, operation) < 0) {
      real.save();
      real.globalCompositeOperation = state.operation;
      real.globalCompositeOperation = operation;
      operation = real.globalCompositeOperation;
      real.restore();
    }
    const blend = codeOf(BLENDS, operation);
    state.operation = operation;
    state.blend = blend === UNPLANNED_BLEND || (opaque && blend > 1) ? -1 : blend;
  }

  get fillStyle(): Style {
    return this[SESSION].synced().fillStyle;
  }
  set fillStyle(value: Style) {
    const { state } = this[SESSION];
    const style = styleOf(this[SESSION], value);
    if (style === undefined) return;
    state.fill = style;
    state.fillRgb = parsed.rgb;
    state.fillAlpha = parsed.alpha;
  }

  get strokeStyle(): Style {
    return this[SESSION].synced().strokeStyle;
  }
  set strokeStyle(value: Style) {
    const { state } = this[SESSION];
    const style = styleOf(this[SESSION], value);
    if (style === undefined) return;
    state.stroke = style;
    state.strokeRgb = parsed.rgb;
    state.strokeAlpha = parsed.alpha;
  }

  get lineWidth(): number {
    return stored(this[SESSION].state.lineWidth, single.lineWidth);
  }
  set lineWidth(value: number) {
    const width = +value;
    if (width > 0 && width < Infinity) this[SESSION].state.lineWidth = width;
  }

  get miterLimit(): number {
    return stored(this[SESSION].state.miterLimit, single.miterLimit);
  }
  set miterLimit(value: number) {
    const limit = +value;
    if (limit > 0 && limit < Infinity) this[SESSION].state.miterLimit = limit;
  }

  get lineDashOffset(): number {
    return stored(this[SESSION].state.dashOffset, single.lineDashOffset);
  }
  set lineDashOffset(value: number) {
    const offset = +value;
    if (Number.isFinite(offset)) this[SESSION].state.dashOffset = offset;
  }

  get lineCap(): CanvasLineCap {
    return CAPS[this[SESSION].state.cap];
  }
  set lineCap(value: CanvasLineCap) {
    const { state } = this[SESSION];
    state.cap = keyword(CAPS, value, state.cap);
  }

  get lineJoin(): CanvasLineJoin {
    return JOINS[this[SESSION].state.join];
  }
  set lineJoin(value: CanvasLineJoin) {
    const { state } = this[SESSION];
    state.join = keyword(JOINS, value, state.join);
  }

  get textAlign(): CanvasTextAlign {
    return ALIGNS[this[SESSION].state.align];
  }
  set textAlign(value: CanvasTextAlign) {
    const { state } = this[SESSION];
    state.align = keyword(ALIGNS, value, state.align);
  }

  get textBaseline(): CanvasTextBaseline {
    return BASELINES[this[SESSION].state.baseline];
  }
  set textBaseline(value: CanvasTextBaseline) {
    const { state } = this[SESSION];
    state.baseline = keyword(BASELINES, value, state.baseline);
  }

  get imageSmoothingQuality(): ImageSmoothingQuality {
    return QUALITIES[this[SESSION].state.quality];
  }
  set imageSmoothingQuality(value: ImageSmoothingQuality) {
    const { state } = this[SESSION];
    state.quality = keyword(QUALITIES, value, state.quality);
  }

  get imageSmoothingEnabled(): boolean {
    return this[SESSION].state.smoothing;
  }
  set imageSmoothingEnabled(value: unknown) {
    this[SESSION].state.smoothing = Boolean(value);
  }

  get font(): string {
    return this[SESSION].synced().font;
  }
  set font(value: string) {
    const { state, fonts } = this[SESSION];
    state.font = fonts.find(`${value}`) ?? state.font;
  }

  setLineDash(segments: Iterable<number>): void {
    const { state, real } = this[SESSION];
    let dashes: number[];
    if (Array.isArray(segments)) {
      dashes = segments.map((length: number) => +length);
      if (!Array.from(dashes).every((length) => length >= 0 && length < Infinity)) return;
    } else {
      this[SESSION].synced().save();
      try {
        Reflect.apply(real.setLineDash, real, arguments);
        dashes = real.getLineDash();
      } finally {
        real.restore();
      }
    }
    state.dashes = dashes.length > 0 ? dashes : this[SESSION].defaults.dashes;
  }

  save(): void {
    this[SESSION].save();
  }

  restore(): void {
    this[SESSION].restore();
  }

  reset(): void {
    if (this[SESSION].rehearsing) return;
    this[SESSION].real.reset();
    this[SESSION].reset();
  }

  translate(x: number, y: number): void {
    if (arguments.length < 2) return refuse(this[SESSION], "translate", arguments);
    const { state } = this[SESSION];
    if (!Number.isFinite((x = +x) + (y = +y))) return;
    if (quirks.flatIgnoresMoves && state.a * state.d === state.b * state.c) return;
    state.e += state.a * x + state.c * y;
    state.f += state.b * x + state.d * y;
  }

  scale(x: number, y: number): void {
    if (arguments.length < 2) return refuse(this[SESSION], "scale", arguments);
    if (Number.isFinite((x = +x) + (y = +y))) this[SESSION].state.multiply(x, 0, 0, y, 0, 0);
  }

  rotate(angle: number): void {
    if (arguments.length < 1) return refuse(this[SESSION], "rotate", arguments);
    if (!Number.isFinite((angle = +angle))) return;
    const sin = Math.sin(angle);
    const cos = Math.cos(angle);
    this[SESSION].state.multiply(cos, sin, -sin, cos, 0, 0);
  }

  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (arguments.length < 6) return refuse(this[SESSION], "transform", arguments);
    if (Number.isFinite(+a + +b + +c + +d + +e + +f)) this[SESSION].state.multiply(+a, +b, +c, +d, +e, +f);
  }

  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const { state, real } = this[SESSION];
    if (arguments.length >= 6) {
      if (Number.isFinite(+a + +b + +c + +d + +e + +f)) state.place(+a, +b, +c, +d, +e, +f);
      return;
    }
    this[SESSION].synced().save();
    try {
      Reflect.apply(real.setTransform, real, arguments);
      const matrix = real.getTransform();
      state.place(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
    } finally {
      real.restore();
    }
  }

  resetTransform(): void {
    this[SESSION].state.place(1, 0, 0, 1, 0, 0);
  }
}

/** Has the browser throw its own exception for a call that is known to be wrong. */
export function refuse({ real, path }: Session, name: string, given: ArrayLike<unknown>): void {
  path.traced = -1;
  Reflect.apply(Reflect.get(real, name) as () => void, real, given);
}
