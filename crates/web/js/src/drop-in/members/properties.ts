// The context's styles. As in a browser, a value that is not valid is ignored.

import { QUALITIES, codeOf } from "../../codes.js";
import { dependsOnPage, parseColor, parseUsual, parsed, spelledBy, wasAsked } from "../../color.js";
import { Recent } from "../../recent.js";
import { CAPS, JOINS } from "../../wasm/layout.js";
import { Chore } from "../aside/account.js";
import { Extras } from "../record/extras.js";
import { Filter } from "../record/filter.js";
import { NO_DASHES, OPERATIONS, type Style } from "../record/state.js";
import { ALIGNS, BASELINES } from "../record/text.js";
import { SESSION, type Session } from "../session.js";
import { isPaint } from "../watch/paints.js";
import { forward } from "./forward.js";

const filters = new Recent<Filter | null>(128);

function stored({ realm }: Session, name: string, value: number): number {
  return realm.single.has(name) ? Math.fround(value) : value;
}

function keyword(words: readonly string[], value: string, current: number): number {
  const code = codeOf(words, `${value}`);
  return code < 0 ? current : code;
}

/** A style as the browser gives it back. */
function spelling<T extends Style>({ realm: { spare } }: Session, style: T): T {
  if (typeof style !== "string") return style;
  spare.fillStyle = style;
  return spare.fillStyle as T;
}

/** The colour that `css` stands for, which is also left in `parsed`. */
function colorOf(session: Session, css: string): string | undefined {
  if (css.startsWith("hsl")) session.account.frame.sparedNumbers += Chore.Hsl;
  if (parseUsual(css)) return css;
  if (!wasAsked(css)) session.account.charge(Chore.Question);
  // Such a colour means whatever it does to the element now.
  const color = dependsOnPage(css) ? session.natively((real) => spelledBy(real, css)) : css;
  return color !== undefined && parseColor(color) ? color : undefined;
}

function styleOf(session: Session, value: Style): Style | undefined {
  if (typeof value === "string") return colorOf(session, value);
  if (!isPaint(value)) return colorOf(session, `${value as unknown as string}`);
  parsed.rgb = -1;
  parsed.alpha = 1;
  return value;
}

/** The filter that `css` names, or null if it names none. */
function filterOf({ realm: { spare } }: Session, css: string): Filter | null {
  const known = filters.get(css);
  if (known !== undefined) return known;
  spare.filter = "none";
  spare.filter = css;
  return filters.set(css, spare.filter === "none" ? null : new Filter(spare.filter));
}

/** Sets one of the extras, and lets the browser judge the value. */
export function setExtra(session: Session, name: string, value: unknown): void {
  const { state, assignments, realm } = session;
  const { extras } = state;
  if (extras.values[name] === value) return;
  const key = `${extras.key} ${name} ${String(value)}`;
  state.extras = assignments.get(key) ?? assignments.set(key, judged());

  function judged(): Extras {
    const [before, after] = session.natively((real) => {
      const old: unknown = Reflect.get(real, name);
      Reflect.set(real, name, value);
      return [old, Reflect.get(real, name)];
    }, state);
    if (after === before && after !== value) return extras;
    const next = new Extras({ ...extras.values, [name]: after }, realm.extras.values);
    return next.key ? next : realm.extras;
  }
}

export class Properties {
  declare [SESSION]: Session;

  get globalAlpha(): number {
    return stored(this[SESSION], "globalAlpha", this[SESSION].state.alpha);
  }
  set globalAlpha(value: number) {
    const alpha = +value;
    if (alpha >= 0 && alpha <= 1) this[SESSION].state.alpha = alpha;
  }

  get globalCompositeOperation(): GlobalCompositeOperation {
    return OPERATIONS[this[SESSION].state.blend];
  }
  set globalCompositeOperation(value: GlobalCompositeOperation) {
    const { state, realm } = this[SESSION];
    const operation = `${value}` as const;
    if (codeOf(OPERATIONS, operation) < 0) {
      // Some browsers have more than the standard's.
      realm.spare.globalCompositeOperation = "source-over";
      realm.spare.globalCompositeOperation = operation;
      if (realm.spare.globalCompositeOperation !== operation) return;
      OPERATIONS.push(operation);
    }
    state.blend = codeOf(OPERATIONS, operation);
  }

  get fillStyle(): Style {
    return spelling(this[SESSION], this[SESSION].state.fill);
  }
  set fillStyle(value: Style) {
    const { state } = this[SESSION];
    const style = value === state.fill ? undefined : styleOf(this[SESSION], value);
    if (style === undefined) return;
    state.fill = style;
    state.fillRgb = parsed.rgb;
    state.fillAlpha = parsed.alpha;
  }

  get strokeStyle(): Style {
    return spelling(this[SESSION], this[SESSION].state.stroke);
  }
  set strokeStyle(value: Style) {
    const { state } = this[SESSION];
    const style = value === state.stroke ? undefined : styleOf(this[SESSION], value);
    if (style === undefined) return;
    state.stroke = style;
    state.strokeRgb = parsed.rgb;
    state.strokeAlpha = parsed.alpha;
  }

  get lineWidth(): number {
    return stored(this[SESSION], "lineWidth", this[SESSION].state.lineWidth);
  }
  set lineWidth(value: number) {
    const width = +value;
    if (width > 0 && width < Infinity) this[SESSION].state.lineWidth = width;
  }

  get miterLimit(): number {
    return stored(this[SESSION], "miterLimit", this[SESSION].state.miterLimit);
  }
  set miterLimit(value: number) {
    const limit = +value;
    if (limit > 0 && limit < Infinity) this[SESSION].state.miterLimit = limit;
  }

  get lineDashOffset(): number {
    return stored(this[SESSION], "lineDashOffset", this[SESSION].state.dashOffset);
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

  get shadowColor(): string {
    return spelling(this[SESSION], this[SESSION].state.shadow);
  }
  set shadowColor(value: string) {
    const { state } = this[SESSION];
    const color = colorOf(this[SESSION], `${value}`);
    if (color === undefined) return;
    state.shadow = color;
    state.shadowRgb = parsed.rgb;
    state.shadowAlpha = parsed.alpha;
  }

  get shadowBlur(): number {
    return stored(this[SESSION], "shadowBlur", this[SESSION].state.shadowBlur);
  }
  set shadowBlur(value: number) {
    const blur = +value;
    if (blur >= 0 && blur < Infinity) this[SESSION].state.shadowBlur = blur;
  }

  get shadowOffsetX(): number {
    return stored(this[SESSION], "shadowOffsetX", this[SESSION].state.shadowX);
  }
  set shadowOffsetX(value: number) {
    if (Number.isFinite(+value)) this[SESSION].state.shadowX = +value;
  }

  get shadowOffsetY(): number {
    return stored(this[SESSION], "shadowOffsetY", this[SESSION].state.shadowY);
  }
  set shadowOffsetY(value: number) {
    if (Number.isFinite(+value)) this[SESSION].state.shadowY = +value;
  }

  get filter(): string {
    return this[SESSION].state.filter?.css ?? "none";
  }
  set filter(value: string) {
    const { state } = this[SESSION];
    const css = `${value}`;
    const filter = css === "none" ? undefined : filterOf(this[SESSION], css);
    if (filter !== null) state.filter = filter;
  }

  get font(): string {
    return this[SESSION].state.font.serialized;
  }
  set font(value: string) {
    const { state, fonts } = this[SESSION];
    state.font = fonts.find(`${value}`) ?? state.font;
  }

  getLineDash(): number[] {
    if (this[SESSION].aside) return forward(this[SESSION], "getLineDash", arguments);
    const { dashes } = this[SESSION].state;
    return dashes.length > 0 ? (this[SESSION].ask("getLineDash", []) as number[]) : [];
  }

  setLineDash(segments: Iterable<number>): void {
    const session = this[SESSION];
    if (session.aside) return forward(session, "setLineDash", arguments);
    // Some libraries clear the dashes before every stroke.
    if (Array.isArray(segments) && segments.length === 0) return void (session.state.dashes = NO_DASHES);
    let dashes: number[];
    if (Array.isArray(segments)) {
      dashes = Array.from(segments, (length: number) => +length);
      if (!dashes.every((length) => length >= 0 && length < Infinity)) return;
    } else {
      const given = arguments;
      dashes = session.natively((real) => {
        Reflect.apply(real.setLineDash, real, given);
        return real.getLineDash();
      }, session.state);
    }
    session.state.dashes = dashes.length > 0 ? dashes : NO_DASHES;
  }
}
