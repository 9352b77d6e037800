// Text is measured and drawn by the browser, in the page's own fonts.

import { Recent } from "../../recent.js";
import { type Account, Chore } from "../aside/account.js";
import { type Faces, facesOf } from "../watch/faces.js";
import { freshId } from "../watch/watch.js";
import type { Extras } from "./extras.js";
import type { Box } from "./matrix.js";
import { ABSOLUTE, RELATIVE_WEIGHT, ROOTED, absolute } from "./shorthand.js";
import type { Context, State } from "./state.js";
import { Surroundings } from "./surroundings.js";

export const ALIGNS = ["start", "end", "left", "right", "center"] as const;
export const BASELINES = ["alphabetic", "top", "hanging", "middle", "ideographic", "bottom"] as const;

/** One font's labels, by alignment and baseline. */
type Labels = (Recent<Label> | undefined)[];

export class Font {
  labels: Labels = [];
  /** Those with other text settings, by the key of their extras. */
  styled: Recent<Labels> | undefined = undefined;
  epoch = -1;

  constructor(
    readonly css: string,
    /** As the browser spells it. */
    readonly serialized = css,
  ) {}
}

/** One string in one font. Its id is what its bakes are known by. */
export interface Label {
  id: number;
  text: string;
  font: string;
  align: CanvasTextAlign;
  baseline: CanvasTextBaseline;
  direction: CanvasDirection;
  /** The language that the canvas inherits, if a bake has to be told. */
  lang: string | undefined;
  extras: Extras;
  metrics: TextMetrics;
  /** Where its advance starts, from its origin. */
  left: number;
  /** Around its ink, with room for hinting. */
  box: Box;
  /** Why no bake can stand for it, if none can. */
  cause: string | undefined;
}

/** What lends the real context, for calls that touch no pixel. */
interface Lender {
  /** It is in its default state. */
  readonly real: Context;
  /** Has the browser's own members. Calling those is several times quicker than `natively`. */
  readonly realm: { native: Context };
  readonly opaque: boolean;
  readonly account: Account;
  natively<T>(call: (real: Context) => T, state?: State): T;
  /** Sees that `endFrame` will be called. */
  wake(): void;
}

/** A font that depends on the page, and what it last came to. */
interface Relative {
  font: Font;
  isRooted: boolean;
  /** The value of `rootEpoch` at the time. */
  epoch: number;
}

const DEFAULT_FONT = "10px sans-serif";

export class Fonts {
  /** A text that waits has to `use` these. */
  faces!: Faces;
  readonly surroundings: Surroundings;
  private readonly known = new Recent<Font | null>(256);
  private readonly relative = new Recent<Relative>(256);
  /** What relative fonts have come to, so that one which comes back has its labels. */
  private readonly resolved = new Recent<Font>(256);
  /** Rises when labels go stale. */
  private epoch = 0;
  private facesId = 0;
  private checked = false;
  /** Rises when the root's font size may have changed: with each frame, and with these attributes. */
  private rootEpoch = 0;
  private rootStyle: string | null | undefined = undefined;
  private rootClass: string | undefined = undefined;

  constructor(
    private readonly lender: Lender,
    private readonly canvas: HTMLCanvasElement,
  ) {
    this.surroundings = new Surroundings(lender.real, lender.opaque);
  }

  /** The font that `css` names, or null if it names none. */
  find(css: string): Font | null {
    const known = this.known.get(css);
    if (known !== undefined) return known;
    const last = this.relative.get(css);
    if (last?.isRooted && last.epoch === this.watchRoot()) return last.font;
    const isRooted = last?.isRooted ?? ROOTED.test(css);
    // Firefox goes by the old style until something needs the new, and this answer is kept.
    if (isRooted) this.probe();
    const serialized = this.spelling(css);
    if (!last) {
      // A context ignores what is not a font, and so keeps whichever it had.
      if (serialized === DEFAULT_FONT && this.spelling(css, "1px serif") !== serialized)
        return this.known.set(css, null);
      if (ABSOLUTE.test(css)) return this.known.set(css, new Font(css, serialized));
    }
    const isSame = last?.font.serialized === serialized && !RELATIVE_WEIGHT.test(serialized);
    const font = isSame ? last.font : this.resolve(css, serialized);
    this.relative.set(css, { font, isRooted, epoch: this.watchRoot() });
    this.lender.wake();
    return font;
  }

  label(text: string, state: State): Label {
    if (!this.checked || this.faces.id !== this.facesId) this.check();
    const { font, extras } = state;
    if (font.epoch !== this.epoch) [font.epoch, font.labels, font.styled] = [this.epoch, [], undefined];
    let { labels } = font;
    if (extras.key)
      labels = (font.styled ??= new Recent(32)).get(extras.key) ?? font.styled.set(extras.key, []);
    const alike = (labels[state.align * BASELINES.length + state.baseline] ??= new Recent(2048));
    return alike.get(text) ?? alike.set(text, this.measure(text, state));
  }

  endFrame(): void {
    this.checked = false;
    this.rootEpoch++;
  }

  private resolve(css: string, serialized: string): Font {
    const fixed = absolute(css, serialized, this.canvas);
    const key = `${fixed};${serialized}`;
    return this.resolved.get(key) ?? this.resolved.set(key, new Font(fixed, serialized));
  }

  private watchRoot(): number {
    const root: HTMLElement | undefined = this.canvas.ownerDocument?.documentElement;
    const [style, classes] = [root?.getAttribute("style"), root?.className];
    if (style !== this.rootStyle || classes !== this.rootClass) this.rootEpoch++;
    [this.rootStyle, this.rootClass] = [style, classes];
    return this.rootEpoch;
  }

  /** The real context's font, once it has been given `before` and then `css`. */
  private spelling(css: string, before?: string): string {
    const { real, realm, account } = this.lender;
    const { native } = realm;
    account.charge(Chore.Question);
    native.save.call(real);
    if (before) Reflect.set(native, "font", before, real);
    Reflect.set(native, "font", css, real);
    const serialized = Reflect.get(native, "font", real);
    native.restore.call(real);
    return serialized;
  }

  private probe(): TextMetrics {
    return this.lender.realm.native.measureText.call(this.lender.real, "H");
  }

  private metricsOf(text: string, state: State): TextMetrics {
    if (state.extras.key) return this.lender.natively((real) => real.measureText(text), state);
    const { real, realm, account } = this.lender;
    const { native } = realm;
    account.charge(Chore.Question);
    native.save.call(real);
    Reflect.set(native, "font", state.font.css, real);
    if (state.align > 0) Reflect.set(native, "textAlign", ALIGNS[state.align], real);
    if (state.baseline > 0) Reflect.set(native, "textBaseline", BASELINES[state.baseline], real);
    const metrics = native.measureText.call(real, text);
    native.restore.call(real);
    return metrics;
  }

  private measure(text: string, state: State): Label {
    const { extras } = state;
    const metrics = this.metricsOf(text, state);
    const { width, actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = metrics;
    const asked = extras.key.includes("direction:") ? extras.values.direction : "inherit";
    const direction = asked === "inherit" ? this.surroundings.direction : (asked as CanvasDirection);
    const align = ALIGNS[state.align];
    const ends = align === "right" || align === (direction === "rtl" ? "start" : "end");
    const left = align === "center" ? -width / 2 : ends ? -width : 0;
    // In a vertical writing mode, Firefox draws down the canvas what it measures across.
    const turn = this.surroundings.isVertical ? Math.abs(width) + ascent + descent : 0;
    const room = 1 + (ascent + descent) / 16 + turn;
    // Firefox's box can miss part of a text that runs both ways, so the advance counts too.
    const box: Box = [
      Math.min(-metrics.actualBoundingBoxLeft, left, left + width) - room,
      -ascent - room,
      Math.max(metrics.actualBoundingBoxRight, left, left + width) + room,
      descent + room,
    ];
    const [font, baseline] = [state.font.css, BASELINES[state.baseline]];
    const lang = extras.key.includes("lang:") ? undefined : this.surroundings.lang;
    const cause = this.surroundings.causeFor(font);
    return { id: freshId(), text, font, align, baseline, direction, lang, extras, metrics, left, box, cause };
  }

  /** Once a frame is enough: asking for each text would cost all that baking it saves. */
  private check(): void {
    const { surroundings } = this;
    const { key } = surroundings;
    if (!this.checked) {
      this.faces = facesOf(this.canvas);
      surroundings.read(this.probe());
    }
    this.faces.check();
    if (surroundings.key !== key || this.faces.id !== this.facesId) this.epoch++;
    [this.facesId, this.checked] = [this.faces.id, true];
  }
}
