// Makes the browser's own calls for a record: for the engine, on the canvas or on a bake.

import { QUALITIES } from "../../codes.js";
import { hex, packed } from "../../color.js";
import {
  CAPS,
  Code,
  ExtentAt,
  FilterAt,
  Flag,
  HeaderAt,
  ImageAt,
  JOINS,
  Kept,
  PaintAt,
  PathObjectAt,
  PenAt,
  RectAt,
  ShadowAt,
  TextAt,
} from "../../wasm/layout.js";
import type { Realm } from "../realm.js";
import type { Extras } from "../record/extras.js";
import { afterGeometry, afterPaint, dashesOf, geometryOf } from "../record/layout.js";
import { IDENTITY, Matrix } from "../record/matrix.js";
import { Blend, type Context, OPERATIONS, type Style } from "../record/state.js";
import type { Tape } from "../record/tape.js";
import type { Label } from "../record/text.js";
import { warnOnce } from "../warn.js";
import { fitsSpare, readBack } from "../watch/readback.js";
import { trace } from "./trace.js";

/** Each colour has one slot, and takes it from whichever had it before. */
const spelled = { colors: new Float64Array(1024).fill(-1), css: Array.from({ length: 1024 }, () => "") };

function cssOf(color: number): string {
  const slot = Math.imul(color, 0x9e3779b1) >>> 22;
  if (spelled.colors[slot] !== color) [spelled.colors[slot], spelled.css[slot]] = [color, hex(color)];
  return spelled.css[slot];
}

function paintPath(context: Context, path: Path2D, flags: number, rule: CanvasFillRule): void {
  if (flags & Flag.Fill) context.fill(path, rule);
  if (flags & Flag.Stroke) context.stroke(path);
  if (flags & Flag.Clip) context.clip(path, rule);
}

export class Painter {
  private readonly plainText: Extras;
  /** Where there is no such property, assigning it would make it seem that there is. */
  private readonly hasQuality: boolean;
  private context: Context | undefined = undefined;
  /** Whether snapping is off. */
  isExact = false;
  /** Whether the page's context has a current path that could not be made again. */
  keepsPath = false;
  private readonly matrix = new Matrix();
  /** An image's rectangle under `matrix`. */
  private readonly placed = new Float64Array(RectAt.End);
  // What the context is known to hold. Setting a style costs more than comparing it.
  private isIdentity = false;
  private fill: Style = "";
  private stroke: Style = "";
  private readonly pen = new Float64Array(PenAt.End);
  private sampling = NaN;
  private label: Label | undefined = undefined;

  constructor(
    private readonly tape: Tape,
    /** The page's context. Any other holds bakes. */
    private readonly real: Context,
    { extras, base }: Realm,
  ) {
    this.plainText = extras;
    this.hasQuality = "imageSmoothingQuality" in base;
  }

  /**
   * Makes the record at `start`, with its anchor, or an image's unit square, placed by the six numbers.
   * Says whether it changed the alpha or the operation, which are otherwise the caller's to set.
   */
  paint(
    context: Context,
    kept: Kept,
    start: number,
    a: number,
    b: number,
    c: number,
    d: number,
    e: number,
    f: number,
  ): boolean {
    const { matrix, placed } = this;
    const { data } = this.tape;
    const x = data[start + HeaderAt.X];
    const y = data[start + HeaderAt.Y];
    if (this.isExact) {
      // The program's own transform, moved by whole pixels, has none of the engine's rounding.
      this.takeTransform(start);
      matrix.e += Math.round(e - (matrix.a * x + matrix.c * y + matrix.e));
      matrix.f += Math.round(f - (matrix.b * x + matrix.d * y + matrix.f));
    } else if (data[start] !== Code.Image) {
      matrix.place(a, b, c, d, e - a * x - c * y, f - b * x - d * y);
    } else if (b === 0 && c === 0 && a > 0 && d > 0) {
      // An upright image is placed by the call's own numbers, which saves setting a transform.
      matrix.placeAs(IDENTITY);
      placed[RectAt.X] = e;
      placed[RectAt.Y] = f;
      placed[RectAt.Width] = a;
      placed[RectAt.Height] = d;
    } else {
      this.takeTransform(start);
      matrix.place(
        a / placed[RectAt.Width],
        b / placed[RectAt.Width],
        c / placed[RectAt.Height],
        d / placed[RectAt.Height],
        e,
        f,
      );
      placed[RectAt.X] = placed[RectAt.Y] = 0;
    }
    return this.make(context, kept, start);
  }

  /** Makes the record at `start`, where the program put it. */
  replay(context: Context, kept: Kept, start: number): void {
    this.takeTransform(start);
    this.make(context, kept, start);
  }

  private takeTransform(start: number): void {
    const { placed } = this;
    const { data } = this.tape;
    this.matrix.read(data, start + HeaderAt.A);
    if (data[start] !== Code.Image) return;
    const image = geometryOf(data, start);
    placed[RectAt.X] = data[start + HeaderAt.X];
    placed[RectAt.Y] = data[start + HeaderAt.Y];
    placed[RectAt.Width] = data[image + ImageAt.Width];
    placed[RectAt.Height] = data[image + ImageAt.Height];
  }

  private make(context: Context, kept: Kept, start: number): boolean {
    const { data } = this.tape;
    if (kept !== Kept.Everything || context !== this.context) this.forget(context, kept);
    const flags = data[start + HeaderAt.Flags];
    const mixes =
      (flags & Flag.OwnMix) !== 0 &&
      (data[start + HeaderAt.Alpha] < 1 || data[start + HeaderAt.Blend] !== Blend.SourceOver);
    if (mixes) {
      context.globalAlpha = data[start + HeaderAt.Alpha];
      context.globalCompositeOperation = OPERATIONS[data[start + HeaderAt.Blend]];
    }
    const hasEffects = (flags & (Flag.Filter | Flag.Shadow)) !== 0;
    if (hasEffects) this.beginEffects(context, flags, start + HeaderAt.End);
    this.place(context);
    if (data[start] === Code.Image) this.image(context, geometryOf(data, start));
    else this.shape(context, start, flags);
    if (flags & Flag.Filter) context.filter = "none";
    if (flags & Flag.Shadow) context.shadowColor = "transparent";
    return mixes;
  }

  /** The box around the ink of one of the engine's own pictures, or nothing if it cannot be read. */
  inkOf(picture: CanvasImageSource, width: number, height: number): readonly number[] {
    const pixels =
      fitsSpare(width, height) && readBack(width, height, (spare) => spare.drawImage(picture, 0, 0));
    return (typeof pixels === "object" && pixels.ink) || [];
  }

  /** Lets go of the context and the styles. */
  rest(): void {
    this.forget(undefined, Kept.Nothing);
  }

  private forget(context: Context | undefined, kept: Kept): void {
    this.isIdentity = false;
    this.fill = "";
    if (kept === Kept.Pen && context === this.context) return;
    this.context = context;
    this.stroke = "";
    this.pen.fill(NaN);
    this.sampling = NaN;
    this.label = undefined;
  }

  private beginEffects(context: Context, flags: number, at: number): void {
    const { data, objects } = this.tape;
    if (flags & Flag.Filter) {
      context.filter = objects[data[at + FilterAt.Object]] as string;
      at += FilterAt.End;
    }
    if (flags & Flag.Shadow) {
      const paint = data[at + ShadowAt.Paint];
      context.shadowColor = paint < 0 ? (objects[-1 - paint] as string) : cssOf(paint);
      context.shadowBlur = data[at + ShadowAt.Blur];
      context.shadowOffsetX = data[at + ShadowAt.X];
      context.shadowOffsetY = data[at + ShadowAt.Y];
    }
  }

  private place(context: Context): void {
    const isIdentity = this.matrix.isPlacedAs(IDENTITY);
    if (!isIdentity || !this.isIdentity) this.matrix.applyTo(context);
    this.isIdentity = isIdentity;
  }

  private sample(context: Context, sampling: number): void {
    if (sampling === this.sampling) return;
    this.sampling = sampling;
    context.imageSmoothingEnabled = sampling >= 0;
    if (this.hasQuality) context.imageSmoothingQuality = QUALITIES[Math.max(sampling, 0)];
  }

  private image(context: Context, at: number): void {
    const { placed } = this;
    const { data, objects } = this.tape;
    const picture = objects[data[at + ImageAt.Object]] as CanvasImageSource;
    const x = placed[RectAt.X];
    const y = placed[RectAt.Y];
    const width = placed[RectAt.Width];
    const height = placed[RectAt.Height];
    this.sample(context, data[at + ImageAt.Sampling]);
    const form = data[at + ImageAt.Form];
    try {
      if (form === 9) {
        context.drawImage(
          picture,
          data[at + ImageAt.SourceX],
          data[at + ImageAt.SourceY],
          data[at + ImageAt.SourceWidth],
          data[at + ImageAt.SourceHeight],
          x,
          y,
          width,
          height,
        );
      } else if (form === 3 && width === data[at + ImageAt.Width] && height === data[at + ImageAt.Height]) {
        context.drawImage(picture, x, y);
      } else {
        context.drawImage(picture, x, y, width, height);
      }
    } catch (error) {
      warnOnce("a picture was gone before it was drawn. Call flush() before giving one away.", error);
    }
  }

  private shape(context: Context, start: number, flags: number): void {
    const { matrix } = this;
    const { data, objects } = this.tape;
    const x = data[start + HeaderAt.X];
    const y = data[start + HeaderAt.Y];
    const at = geometryOf(data, start);
    const end = afterGeometry(data, at);
    const fills = (flags & Flag.Fill) !== 0;
    const strokes = (flags & Flag.Stroke) !== 0;
    if (fills) {
      const style = this.style(context, end, flags);
      if (style !== this.fill) context.fillStyle = this.fill = style;
    }
    if (strokes) this.takePen(context, fills ? afterPaint(data, end) : end, flags);
    const rule = flags & Flag.EvenOdd ? "evenodd" : "nonzero";
    switch (data[start] as Code) {
      case Code.Rect:
        if (fills) this.fillRect(context, x, y, data[at + ExtentAt.Width], data[at + ExtentAt.Height]);
        else if (strokes) context.strokeRect(x, y, data[at + ExtentAt.Width], data[at + ExtentAt.Height]);
        else context.clearRect(x, y, data[at + ExtentAt.Width], data[at + ExtentAt.Height]);
        break;
      case Code.Path:
        if (this.keepsPath && context === this.real) {
          // Only the steps of a `Path2D` are on such a tape, and they have no transforms.
          const path = new Path2D();
          trace(path as Path2D & CanvasTransform, data, at, end, matrix);
          return paintPath(context, path, flags, rule);
        }
        context.beginPath();
        trace(context, data, at, end, matrix);
        if (flags & Flag.Transformed) matrix.applyTo(context);
        if (fills) context.fill(rule);
        if (strokes) context.stroke();
        if (flags & Flag.Clip) context.clip(rule);
        break;
      case Code.PathObject:
        return paintPath(context, objects[data[at + PathObjectAt.Object]] as Path2D, flags, rule);
      default:
        this.text(
          context,
          objects[data[at + TextAt.Object]] as Label,
          strokes,
          x,
          y,
          data[at + TextAt.MaxWidth],
        );
    }
  }

  private fillRect(context: Context, x: number, y: number, width: number, height: number): void {
    if (context === this.real || !(this.fill as Partial<CanvasPattern>).setTransform)
      return context.fillRect(x, y, width, height);
    // Chromium takes a canvas off the GPU for a `fillRect` with a pattern that is not on it, and with
    // it every bake of the same page. It does not for a path.
    context.beginPath();
    context.rect(x, y, width, height);
    context.fill();
  }

  /** The paint at `at`. A colour's alpha is the caller's to set, unless the record mixes itself. */
  private style(context: Context, at: number, flags: number): Style {
    const { data, objects } = this.tape;
    const value = data[at + PaintAt.Value];
    if (value >= 0) return cssOf(flags & Flag.OwnMix ? packed(value, data[at + PaintAt.Alpha]) : value);
    const sampling = data[at + PaintAt.End];
    this.sample(context, sampling);
    return objects[-1 - value] as Style;
  }

  private takePen(context: Context, paint: number, flags: number): void {
    const { pen } = this;
    const { data } = this.tape;
    const style = this.style(context, paint, flags);
    if (style !== this.stroke) context.strokeStyle = this.stroke = style;
    const at = afterPaint(data, paint);
    if (this.differs(at, PenAt.Width)) context.lineWidth = pen[PenAt.Width];
    if (this.differs(at, PenAt.Cap)) context.lineCap = CAPS[pen[PenAt.Cap]];
    if (this.differs(at, PenAt.Join)) context.lineJoin = JOINS[pen[PenAt.Join]];
    if (this.differs(at, PenAt.MiterLimit)) context.miterLimit = pen[PenAt.MiterLimit];
    if (this.differs(at, PenAt.DashOffset)) context.lineDashOffset = pen[PenAt.DashOffset];
    if (this.differs(at, PenAt.DashCount) || pen[PenAt.DashCount] > 0) {
      context.setLineDash(dashesOf(data, at));
    }
  }

  /** Takes in one number of the pen at `at`, and says whether the context has to be told. */
  private differs(at: number, part: PenAt): boolean {
    const value = this.tape.data[at + part];
    if (this.pen[part] === value) return false;
    this.pen[part] = value;
    return true;
  }

  private text(context: Context, label: Label, strokes: boolean, x: number, y: number, limit: number): void {
    const { text, extras } = label;
    const last = this.label;
    if (label.font !== last?.font) context.font = label.font;
    if (label.align !== last?.align) context.textAlign = label.align;
    if (label.baseline !== last?.baseline) context.textBaseline = label.baseline;
    extras.assign(context, this.plainText);
    if (label.direction !== last?.direction) context.direction = label.direction;
    if (label.lang !== undefined && label.lang !== last?.lang) Reflect.set(context, "lang", label.lang);
    if (limit > 0) context[strokes ? "strokeText" : "fillText"](text, x, y, limit);
    else if (strokes) context.strokeText(text, x, y);
    else context.fillText(text, x, y);
    this.plainText.assign(context, extras);
    this.label = extras === this.plainText ? label : undefined;
  }
}
