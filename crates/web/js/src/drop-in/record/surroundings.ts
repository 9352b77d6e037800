// What text takes from its canvas and the page around it, and a bake would not.

import { ownContext } from "../../spare.js";
import { IS_FIREFOX } from "../browser.js";
import { isRegular } from "./shorthand.js";

/** With the values that change nothing. A context has no way to be given most of them. */
const INHERITED = Object.entries({
  "writing-mode": "horizontal-tb",
  "font-palette": "normal",
  // Firefox's canvas takes none of these from its element, and is slow to say what they are.
  ...(!IS_FIREFOX && {
    "letter-spacing": "normal",
    "word-spacing": "0px",
    "font-feature-settings": "normal",
    "font-variation-settings": "normal",
    "font-variant": "normal",
    "font-optical-sizing": "auto",
    "font-language-override": "normal",
  }),
});

/** A bake has the language that the document had when its canvas was made. */
const FIRST_LANGUAGE = globalThis.document?.documentElement?.lang;
const STYLED = "text that inherits from the canvas's style";
let hasFringes: boolean | undefined;

export class Surroundings {
  direction: CanvasDirection = "ltr";
  /** The language that a bake has to be told, if any. */
  lang: string | undefined = undefined;
  isVertical = false;
  /** The same for as long as text is measured and drawn the same. */
  key = "";
  private cause: string | undefined = undefined;
  /** Many pages forbid made-up bold and italics, which matters only to a font that asks for them. */
  private synthesizes = true;
  private style: CSSStyleDeclaration | undefined = undefined;

  constructor(
    private readonly real: CanvasRenderingContext2D,
    private readonly isOpaque: boolean,
  ) {}

  /** `probe` is of a text at the origin, in the default state. */
  read(probe: TextMetrics): void {
    const { canvas } = this.real;
    // Measuring shows the direction that the canvas inherits, however the page came to set it.
    this.direction = probe.actualBoundingBoxLeft > probe.actualBoundingBoxRight ? "rtl" : "ltr";
    const styles = canvas.isConnected ? this.unusualStyles() : "";
    const lang = canvas.ownerDocument && this.unusualLanguage();
    this.lang = "lang" in this.real ? lang : undefined;
    const synthesis = canvas.isConnected && this.style!.fontSynthesis;
    this.synthesizes = !synthesis || synthesis.startsWith("weight style small-caps");
    this.isVertical = styles.includes("writing-mode");
    this.key = `${this.direction} ${lang} ${styles} ${synthesis}`;
    if (canvas.ownerDocument && canvas.ownerDocument !== globalThis.document)
      this.cause = "text on a canvas of another document";
    else if (styles || lang !== this.lang) this.cause = STYLED;
    else if (this.isOpaque && (hasFringes ??= drawsFringes()))
      this.cause = "subpixel text on an opaque canvas";
    else this.cause = undefined;
  }

  /** Why no bake can stand for a text in this font, if none can. */
  causeFor(font: string): string | undefined {
    return this.cause ?? (this.synthesizes || isRegular(font) ? undefined : STYLED);
  }

  private unusualStyles(): string {
    const style = (this.style ??= getComputedStyle(this.real.canvas));
    let found = "";
    for (const [name, usual] of INHERITED) {
      const value = style.getPropertyValue(name);
      if (value && value !== usual) found += `${name}:${value};`;
    }
    return found;
  }

  private unusualLanguage(): string | undefined {
    const { canvas } = this.real;
    const root = canvas.ownerDocument.documentElement?.lang;
    const own = languageOf(canvas) ?? root;
    // The canvas of a bake keeps the last that it was told.
    return own === root && root === FIRST_LANGUAGE && this.lang === undefined ? undefined : own;
  }
}

function languageOf(element: Element): string | undefined {
  const holder = element.closest("[lang]");
  if (holder) return holder.getAttribute("lang")!;
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return typeof host === "object" ? languageOf(host) : undefined;
}

/** Whether text on an opaque canvas is smoothed for each colour of a pixel, as it cannot be on a bake. */
function drawsFringes(): boolean {
  const context = ownContext(globalThis.document?.createElement("canvas"), { alpha: false });
  [context.canvas.width, context.canvas.height] = [32, 16];
  context.fillStyle = "#fff";
  context.fillText("Wave", 1, 12);
  const { data } = context.getImageData(0, 0, 32, 16);
  return data.some((red, at) => at % 4 === 0 && red !== data[at + 2]);
}
