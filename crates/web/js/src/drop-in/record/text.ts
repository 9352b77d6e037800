// Text is measured and drawn by the browser, in the page's own fonts.

import { Recent } from "../../recent.js";
import { freshId } from "../watch/watch.js";
import type { Extras } from "./extras.js";
import type { Box } from "./matrix.js";
import type { Context, State } from "./state.js";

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
  extras: Extras;
  metrics: TextMetrics;
  /** Where its advance starts, from its origin. */
  left: number;
  /** Around its ink, with room for hinting. */
  box: Box;
}

/** What lends the real context, for calls that touch no pixel. */
interface Lender {
  /** In its default state, or else in `state`. */
  natively<T>(call: (real: Context) => T, state?: State): T;
}

/** A size in these units means the same on any canvas, at any time. */
const ABSOLUTE = /\d(px|pt)[\s/]/;

/** How often each set of faces has finished loading. No listener knows of a canvas, to keep it alive. */
const loads = new WeakMap<FontFaceSet, { count: number }>();

function loadsOf(faces: FontFaceSet): number {
  let known = loads.get(faces);
  if (!known) {
    const counter = (known = { count: 0 });
    faces.addEventListener("loadingdone", () => counter.count++);
    loads.set(faces, counter);
  }
  return known.count;
}

export class Fonts {
  private readonly known = new Recent<Font | null>(256);
  private epoch = 0;
  /** All that the labels were measured under. */
  private setting = "";
  private inherited: CanvasDirection = "ltr";
  private checked = false;

  constructor(
    private readonly lender: Lender,
    private readonly canvas: HTMLCanvasElement,
  ) {}

  /** The font that `css` names, or null if it names none. */
  find(css: string): Font | null {
    const known = this.known.get(css);
    if (known !== undefined) return known;
    const [first, second] = this.lender.natively((real) =>
      ["1px serif", "2px serif"].map((before) => {
        real.font = before;
        real.font = css;
        return real.font;
      }),
    );
    if (first !== second) return this.known.set(css, null);
    const fixed = ABSOLUTE.test(css) ? css : first;
    return this.known.get(fixed) ?? this.known.set(fixed, new Font(fixed, first));
  }

  label(text: string, state: State): Label {
    if (!this.checked) this.check();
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
  }

  private measure(text: string, state: State): Label {
    const { extras } = state;
    const metrics = this.lender.natively((real) => real.measureText(text), state);
    const { width, actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = metrics;
    const asked = extras.key.includes("direction:") ? extras.values.direction : "inherit";
    const direction = asked === "inherit" ? this.inherited : (asked as CanvasDirection);
    const align = ALIGNS[state.align];
    const ends = align === "right" || align === (direction === "rtl" ? "start" : "end");
    const left = align === "center" ? -width / 2 : ends ? -width : 0;
    const room = 1 + (ascent + descent) / 16;
    // Firefox's box can miss part of a text that runs both ways, so the advance counts too.
    const box: Box = [
      Math.min(-metrics.actualBoundingBoxLeft, left, left + width) - room,
      -ascent - room,
      Math.max(metrics.actualBoundingBoxRight, left, left + width) + room,
      descent + room,
    ];
    const [font, baseline] = [state.font.css, BASELINES[state.baseline]];
    return { id: freshId(), text, font, align, baseline, direction, extras, metrics, left, box };
  }

  /** Once a frame is enough: asking for each text would cost all that baking it saves. */
  private check(): void {
    const faces: FontFaceSet | undefined = (this.canvas.ownerDocument ?? globalThis.document ?? globalThis)
      .fonts;
    this.checked = true;
    // Measuring shows the direction that the canvas inherits, however the page came to set it.
    if (this.canvas.isConnected || !this.setting) {
      const probe = this.lender.natively((real) => real.measureText("H"));
      this.inherited = probe.actualBoundingBoxLeft > probe.actualBoundingBoxRight ? "rtl" : "ltr";
    }
    // A face that is added when it has already loaded fires no event.
    const setting = `${this.inherited} ${faces?.size} ${faces && loadsOf(faces)}`;
    if (setting !== this.setting || faces?.status === "loading") this.epoch++;
    this.setting = setting;
  }
}
