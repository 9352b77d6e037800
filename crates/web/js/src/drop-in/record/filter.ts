import { dependsOnPage } from "../../color.js";
import { freshId } from "../watch/watch.js";

const FUNCTION = /([\w-]+)\(((?:[^()]|\([^()]*\))*)\)/g;
const PIXELS = /^[-+]?[\d.]+px$|^0$/;
const RECOLORS = /^(brightness|contrast|grayscale|hue-rotate|invert|opacity|saturate|sepia)$/;
/** Browsers cut a Gaussian off at this many standard deviations. */
const DEVIATIONS = 3;

/** A value of `filter` other than "none". */
export class Filter {
  readonly id = freshId();
  /** How far it spreads ink, in device pixels. It is NaN if the filter depends on the page. */
  readonly reach: number;

  constructor(readonly css: string) {
    const lower = css.toLowerCase();
    const reaches = [...lower.matchAll(FUNCTION)].map(([, name, given]) => reachOf(name, given));
    this.reach = lower.replaceAll(FUNCTION, "").trim() ? NaN : reaches.reduce((sum, each) => sum + each, 0);
  }
}

function reachOf(name: string, given: string): number {
  if (RECOLORS.test(name)) return 0;
  const words = given
    .replaceAll(/\(.*\)/g, "")
    .split(/\s+/)
    .filter(Boolean);
  const lengths = words.filter((word) => PIXELS.test(word)).map((word) => Math.abs(Number.parseFloat(word)));
  const others = words.filter((word) => !PIXELS.test(word));
  if (name === "blur" && others.length === 0) return (lengths[0] ?? 0) * DEVIATIONS + 1;
  const hasColor = others.length === 1 && /^(?!calc|var)[#a-z]/.test(others[0]);
  if (name !== "drop-shadow" || !hasColor || dependsOnPage(given)) return NaN;
  return Math.max(lengths[0], lengths[1]) + (lengths[2] ?? 0) * DEVIATIONS + 1;
}
