// A text's style and its spans, and how they go on a tape.

import { check } from "../options.js";
import { ALIGNS, BASELINES } from "../wasm/layout.js";
import { type FontFile, type Paint, type Recording, keyword } from "./recording.js";

/** What a whole text sets, and a span may set otherwise. */
interface Lettering {
  /** The default is a built-in font. */
  font?: FontFile;
  /** Fonts for the characters that it lacks, such as emoji, in order of preference. */
  fallbacks?: readonly FontFile[];
  weight?: number;
  /** What is added after each letter. */
  letterSpacing?: number;
  /** OpenType features by tag, such as `{ tnum: 1 }` for tabular figures. */
  features?: Readonly<Record<string, number | boolean>>;
}

export interface TextStyle extends Lettering {
  /** The em. */
  size: number;
  fill?: Paint;
  align?: (typeof ALIGNS)[number];
  baseline?: (typeof BASELINES)[number];
  /** The distance between baselines, in ems. The default is the font's own. */
  lineHeight?: number;
  /** The width at which lines wrap. */
  maxWidth?: number;
  /** A text that needs more lines ends with an ellipsis. */
  maxLines?: number;
}

/** Part of a text, with a style of its own. */
export interface Span extends Lettering {
  text: string;
  size?: number;
  /** A CSS colour, in place of the text's fill. */
  color?: string;
}

/** A string, or spans and strings in a row. */
export type Text = string | readonly (string | Span)[];

function addLettering(recording: Recording, it: Lettering & { size?: number }, whole?: Lettering): void {
  const fallbacks = it.fallbacks ?? whole?.fallbacks ?? [];
  const fonts = it.font || it.fallbacks ? [it.font ?? whole?.font, ...fallbacks] : [];
  const features = it.features ? Object.entries(it.features) : [];
  recording.add4(it.size ?? NaN, it.weight ?? NaN, it.letterSpacing ?? NaN, fonts.length);
  recording.add(features.length);
  for (const font of fonts) {
    if (font) recording.asset(font);
    else recording.add(-1);
  }
  for (const [tag, value] of features) {
    check(/^[ -~]{4}$/.test(tag), "an OpenType tag", "4 letters", tag);
    recording.string(tag);
    recording.add(Number(value));
  }
}

export function addText(recording: Recording, text: Text, style: TextStyle): void {
  addLettering(recording, style);
  recording.add4(
    keyword("an alignment", ALIGNS, style.align ?? "left"),
    keyword("a baseline", BASELINES, style.baseline ?? "alphabetic"),
    style.lineHeight ?? NaN,
    style.maxWidth ?? NaN,
  );
  recording.add2(style.maxLines ?? 0, Array.isArray(text) ? text.length : -1);
  recording.hasText = true;
  if (!Array.isArray(text)) return recording.string(text as string);
  for (const part of text) {
    const span: Span = typeof part === "object" ? part : { text: part };
    recording.string(span.text);
    addLettering(recording, span, style);
    recording.paint(span.color === undefined ? null : `${span.color}`);
  }
}
