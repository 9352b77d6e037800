// Text is measured and drawn by the browser, in the page's own fonts.

import { Recent } from "../recent.js";
import type { Context, State } from "./state.js";

export const ALIGNS = ["start", "end", "left", "right", "center"] as const;
export const BASELINES = ["alphabetic", "top", "hanging", "middle", "ideographic", "bottom"] as const;

export class Font {
  /** By alignment and baseline. */
  labels: (Recent<Label> | undefined)[] = [];
  epoch = 0;

  constructor(readonly css: string) {}
}

/** One string in one font. Its id is what its bakes are known by. */
export interface Label {
  id: number;
  text: string;
  font: string;
  align: CanvasTextAlign;
  baseline: CanvasTextBaseline;
  metrics: TextMetrics;
  /** Around its ink, with room for hinting: left, top, right and bottom. */
  box: [number, number, number, number];
}

/** A size in these units means the same on any canvas, at any time. */
const ABSOLUTE = /\d(px|pt)[\s/]/;

export class Fonts {
  private readonly known = new Recent<Font | null>(256);
  private readonly faces = (globalThis.document ?? (globalThis as unknown as Partial<Document>)).fonts;
  private readonly refresh = (): void => void this.epoch++;
  private epoch = 0;
  private labels = 0;
  private faceCount = -1;
  private checked = false;

  constructor(private readonly real: Context) {
    this.faces?.addEventListener("loadingdone", this.refresh);
  }

  /** The font that `css` names, or null if it names none. */
  find(css: string): Font | null {
    const known = this.known.get(css);
    if (known !== undefined) return known;
    const { real } = this;
    real.save();
    const [first, second] = ["1px serif", "2px serif"].map((before) => {
      real.font = before;
      real.font = css;
      return real.font;
    });
    real.restore();
    if (first !== second) return this.known.set(css, null);
    const fixed = ABSOLUTE.test(css) ? css : first;
    return this.known.get(fixed) ?? this.known.set(fixed, new Font(fixed));
  }

  /** The label for `text`. `synced` gives the real context, in `state`. */
  label(text: string, state: State, host: { synced(): Context }): Label {
    if (!this.checked) this.check();
    const { font, align, baseline } = state;
    if (font.epoch !== this.epoch) [font.epoch, font.labels] = [this.epoch, []];
    const labels = (font.labels[align * BASELINES.length + baseline] ??= new Recent(2048));
    const known = labels.get(text);
    if (known) return known;
    const metrics = host.synced().measureText(text);
    const room = 1 + (metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent) / 16;
    const box: Label["box"] = [
      -metrics.actualBoundingBoxLeft - room,
      -metrics.actualBoundingBoxAscent - room,
      metrics.actualBoundingBoxRight + room,
      metrics.actualBoundingBoxDescent + room,
    ];
    const id = this.labels++;
    return labels.set(text, {
      id,
      text,
      font: font.css,
      align: ALIGNS[align],
      baseline: BASELINES[baseline],
      metrics,
      box,
    });
  }

  /** Once a frame is enough: asking for each text would cost all that baking it saves. */
  private check(): void {
    this.checked = true;
    // A face that is added when it has already loaded fires no event.
    const count = this.faces?.status === "loading" ? NaN : (this.faces?.size ?? 0);
    if (count !== this.faceCount) this.refresh();
    this.faceCount = count;
  }

  endFrame(): void {
    this.checked = false;
  }

  dispose(): void {
    this.faces?.removeEventListener("loadingdone", this.refresh);
  }
}
