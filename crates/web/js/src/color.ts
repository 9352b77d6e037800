// A particle system makes thousands of new colour strings a frame, so the usual spellings are read
// here. The browser is asked about all others.

import { Recent } from "./recent.js";
import { ownContext } from "./spare.js";

/** The colour last read. `rgb` is 0xRRGGBB, or -1 for a colour outside sRGB's legacy forms. */
export const parsed = { rgb: 0, alpha: 1 };

const asked = new Recent<{ rgb: number; alpha: number } | null>(1024);
const channels = new Float64Array(4);
let oracle: CanvasRenderingContext2D | undefined;

/** Whether the browser has been asked about `css` lately. */
export function wasAsked(css: string): boolean {
  return asked.get(css) !== undefined;
}

/** Reads `css` into `parsed`, and says whether it is a colour. */
export function parseColor(css: string): boolean {
  if (parseUsual(css)) return true;
  let known = asked.get(css);
  if (known === undefined) known = asked.set(css, ask(css));
  if (known === null) return false;
  parsed.rgb = known.rgb;
  parsed.alpha = known.alpha;
  return true;
}

const OF_THE_PAGE = new RegExp(
  "currentcolor|light-dark|canvas|text|button|field|highlight|mark|selecteditem|accentcolor|" +
    "active|appworkspace|background|menu|scrollbar|threed|window|-(moz|webkit)-",
  "i",
);
const contextual = new Recent<boolean>(1024);

/** Whether `css` may name an element's own colour, or one of the system's, which follow its colour scheme. */
export function dependsOnPage(css: string): boolean {
  return contextual.get(css) ?? contextual.set(css, OF_THE_PAGE.test(css));
}

function ask(css: string): typeof parsed | null {
  const color = spelledBy((oracle ??= ownContext()), css);
  if (color === undefined) return null;
  return parseUsual(color) && !/currentcolor/i.test(css) ? { ...parsed } : { rgb: -1, alpha: 1 };
}

/** The colour that `css` is to `context`, if it is one. This changes the fill style. */
export function spelledBy(context: CanvasRenderingContext2D, css: string): string | undefined {
  // A context ignores what is not a colour, and so keeps whichever it had.
  const [first, second] = ["#000", "#fff"].map((before) => {
    context.fillStyle = before;
    context.fillStyle = css;
    return context.fillStyle;
  });
  return first === second ? first : undefined;
}

/** Reads the usual spellings alone, with no help from the browser. */
export function parseUsual(css: string): boolean {
  if (css.charCodeAt(0) === 35) return parseHex(css);
  const isHsl = css.startsWith("hsl");
  if (!(isHsl || css.startsWith("rgb"))) return false;
  const count = parseCommas(css, css.charCodeAt(3) === 97 ? 4 : 3, isHsl ? PERCENTAGES_OF_HSL : 0);
  if (count < 3 || (isHsl && !convertHsl())) return false;
  parsed.rgb = (level(channels[0]) << 16) | (level(channels[1]) << 8) | level(channels[2]);
  parsed.alpha = count === 4 ? Math.min(Math.max(channels[3], 0), 1) : 1;
  return true;
}

/** A bit for each of saturation and lightness. */
const PERCENTAGES_OF_HSL = 0b110;
/** Browsers may round a level that is this near a half either way. */
const NEAR_A_TIE = 1e-3;

/** Turns `channels` into red, green and blue, unless only the browser can say what it would make of them. */
function convertHsl(): boolean {
  const hue = channels[0];
  const saturation = channels[1] / 100;
  const lightness = channels[2] / 100;
  if (!(
    hue >= 0 &&
    hue <= 3600 &&
    Math.min(saturation, lightness) >= 0 &&
    Math.max(saturation, lightness) <= 1
  ))
    return false;
  const swing = saturation * Math.min(lightness, 1 - lightness);
  for (let channel = 0; channel < 3; channel++) {
    // Each is a trapezoid around the colour wheel, which is 1 where it is strongest and -1 opposite.
    const turns = hue / 360 - channel / 3 + 1;
    const distance = Math.abs(turns - Math.round(turns));
    const value = 255 * (lightness + swing * Math.min(Math.max(3 - 12 * distance, -1), 1));
    if (Math.abs(value - Math.round(value)) > 0.5 - NEAR_A_TIE) return false;
    channels[channel] = value;
  }
  return true;
}

/** `#rgb` and `#rrggbb`, with an alpha or without. */
function parseHex(css: string): boolean {
  const { length } = css;
  const isShort = length === 4 || length === 5;
  if (!isShort && length !== 7 && length !== 9) return false;
  let digits = 0;
  for (let at = 1; at < length; at++) {
    const code = css.charCodeAt(at);
    const letter = code | 32;
    const digit = code >= 48 && code <= 57 ? code - 48 : letter >= 97 && letter <= 102 ? letter - 87 : -1;
    if (digit < 0) return false;
    digits = isShort ? (digits << 8) | (digit * 17) : (digits << 4) | digit;
  }
  const hasAlpha = length === 5 || length === 9;
  parsed.rgb = hasAlpha ? digits >>> 8 : digits;
  parsed.alpha = hasAlpha ? (digits & 255) / 255 : 1;
  return true;
}

/**
 * Reads up to four plain decimals into `channels`, and says how many, or 0 if that is not all there is. They have
 * commas between them, in brackets that open at `at`. `percentages` has a bit for each that must have that sign.
 */
function parseCommas(css: string, at: number, percentages: number): number {
  if (css.charCodeAt(at) !== 40) return 0;
  let count = 0;
  let code = 44;
  while (code === 44 && count < 4) {
    do code = css.charCodeAt(++at);
    while (code === 32);
    const sign = code === 45 ? -1 : 1;
    if (sign < 0) code = css.charCodeAt(++at);
    let value = 0;
    let divisor = 0;
    let digits = 0;
    for (; ; code = css.charCodeAt(++at)) {
      if (code >= 48 && code <= 57) {
        value = value * 10 + code - 48;
        divisor *= 10;
        digits++;
      } else if (code === 46 && divisor === 0) {
        divisor = 1;
        digits = 0;
      } else break;
    }
    if (digits === 0 || digits > 30) return 0;
    if ((percentages >> count) & 1) {
      if (code !== 37) return 0;
      code = css.charCodeAt(++at);
    }
    channels[count++] = (sign * value) / (divisor || 1);
  }
  return code === 41 && at === css.length - 1 ? count : 0;
}

function level(channel: number): number {
  return Math.round(Math.min(Math.max(channel, 0), 255));
}

/** Added to a colour for each level that it lacks of being opaque. */
const TRANSPARENCY = 0x1000000;

export function hex(color: number): string {
  const digits = (TRANSPARENCY + (color % TRANSPARENCY)).toString(16).slice(1);
  if (color < TRANSPARENCY) return `#${digits}`;
  return `#${digits}${(511 - Math.floor(color / TRANSPARENCY)).toString(16).slice(1)}`;
}

/** `rgb` with an alpha, as one number for `hex`. */
export function packed(rgb: number, alpha: number): number {
  return rgb + Math.round((1 - alpha) * 255) * TRANSPARENCY;
}
