import { QUALITIES } from "../../codes.js";
import { BLENDS, CAPS, JOINS } from "../../wasm/layout.js";
import type { Extras } from "./extras.js";
import type { Filter } from "./filter.js";
import { Matrix } from "./matrix.js";
import { ALIGNS, BASELINES, type Font } from "./text.js";

export type Context = CanvasRenderingContext2D;
export type Style = string | CanvasGradient | CanvasPattern;

export const NO_DASHES: readonly number[] = [];

/** All that `save` saves, but for the clip, which is on the tape. Keywords are kept as their codes. */
export class State extends Matrix {
  alpha = 1;
  /** An index into `OPERATIONS`. */
  blend = 0;
  fill: Style = "#000000";
  /** -1 for a style that is no plain sRGB colour. */
  fillRgb = 0;
  fillAlpha = 1;
  stroke: Style = "#000000";
  strokeRgb = 0;
  strokeAlpha = 1;
  lineWidth = 1;
  cap = 0;
  join = 0;
  miterLimit = 10;
  dashes = NO_DASHES;
  dashOffset = 0;
  align = 0;
  baseline = 0;
  smoothing = true;
  quality = 0;
  shadow = "rgba(0, 0, 0, 0)";
  shadowRgb = 0;
  shadowAlpha = 0;
  shadowBlur = 0;
  shadowX = 0;
  shadowY = 0;
  filter: Filter | undefined = undefined;

  constructor(
    public font: Font,
    public extras: Extras,
  ) {
    super();
  }

  /** The code of the smoothing quality, or -1 for none. */
  get sampling(): number {
    return this.smoothing ? this.quality : -1;
  }

  get castsShadow(): boolean {
    return this.shadowAlpha > 0 && (this.shadowBlur > 0 || this.shadowX !== 0 || this.shadowY !== 0);
  }

  copy(from: State): this {
    this.placeAs(from);
    this.alpha = from.alpha;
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
    this.shadow = from.shadow;
    this.shadowRgb = from.shadowRgb;
    this.shadowAlpha = from.shadowAlpha;
    this.shadowBlur = from.shadowBlur;
    this.shadowX = from.shadowX;
    this.shadowY = from.shadowY;
    this.filter = from.filter;
    this.extras = from.extras;
    return this;
  }

  clone(): State {
    return new State(this.font, this.extras).copy(this);
  }

  /** Gives this state to a real context that has the state `from`. */
  assign(real: Context, from: State): void {
    this.applyTo(real);
    if (this.alpha !== from.alpha) real.globalAlpha = this.alpha;
    if (this.blend !== from.blend) real.globalCompositeOperation = OPERATIONS[this.blend];
    if (this.fill !== from.fill) real.fillStyle = this.fill;
    if (this.stroke !== from.stroke) real.strokeStyle = this.stroke;
    if (this.lineWidth !== from.lineWidth) real.lineWidth = this.lineWidth;
    if (this.cap !== from.cap) real.lineCap = CAPS[this.cap];
    if (this.join !== from.join) real.lineJoin = JOINS[this.join];
    if (this.miterLimit !== from.miterLimit) real.miterLimit = this.miterLimit;
    if (this.dashes !== from.dashes) real.setLineDash(this.dashes);
    if (this.dashOffset !== from.dashOffset) real.lineDashOffset = this.dashOffset;
    if (this.font !== from.font) real.font = this.font.css;
    if (this.align !== from.align) real.textAlign = ALIGNS[this.align];
    if (this.baseline !== from.baseline) real.textBaseline = BASELINES[this.baseline];
    if (this.smoothing !== from.smoothing) real.imageSmoothingEnabled = this.smoothing;
    if (this.quality !== from.quality) real.imageSmoothingQuality = QUALITIES[this.quality];
    if (this.shadow !== from.shadow) real.shadowColor = this.shadow;
    if (this.shadowBlur !== from.shadowBlur) real.shadowBlur = this.shadowBlur;
    if (this.shadowX !== from.shadowX) real.shadowOffsetX = this.shadowX;
    if (this.shadowY !== from.shadowY) real.shadowOffsetY = this.shadowY;
    if (this.filter !== from.filter) real.filter = this.filter?.css ?? "none";
    this.extras.assign(real, from.extras);
  }
}

export const enum Blend {
  SourceOver,
  Lighter,
  FirstForeign = 6,
  /** From here on, they change pixels outside the shape too. */
  FirstUnbounded = 21,
  /** From here on, they are one browser's own. */
  FirstUnknown = 26,
}

const FOREIGN =
  "destination-over xor overlay darken lighten color-dodge color-burn hard-light soft-light " +
  "difference exclusion hue saturation color luminosity " +
  "source-in source-out destination-in destination-atop copy";

/** Those that the planner knows, in its order; others within their shape; and then the rest. */
export const OPERATIONS = [
  ...BLENDS.slice(0, Blend.FirstForeign),
  ...FOREIGN.split(" "),
] as GlobalCompositeOperation[];
