// The `font` shorthand. A relative one is fixed when it is set, so a bake needs it spelled out.

const WORD = String.raw`normal|italic|oblique|small-caps|bold|[a-z-]*(?:condensed|expanded)|[-\d.]+(?:deg)?`;
export const RELATIVE_WEIGHT = /bolder|lighter/i;
const BEFORE_SIZE = new RegExp(String.raw`^\s*(?:(?:${WORD}|bolder|lighter)\s+)*`, "i");
const sizedIn = (units: string): RegExp =>
  new RegExp(String.raw`^\s*(?:(?:${WORD})\s+)*[\d.]+(?:${units})[\s/]`, "i");

/** It means the same on any canvas, at any time. */
export const ABSOLUTE = sizedIn("px|pt|pc|in|cm|mm");
/** It depends on the root's font size alone. */
export const ROOTED = sizedIn("rem");

/** Whether it asks for no weight, slant or variant. */
export function isRegular(css: string): boolean {
  return !BEFORE_SIZE.exec(css)![0]
    .replaceAll(/normal|400/g, "")
    .trim();
}

/** What `css` means on `canvas` now, given that its context spells it as `serialized`. */
export function absolute(css: string, serialized: string, canvas: HTMLCanvasElement): string {
  const spelled = BEFORE_SIZE.exec(serialized)![0];
  // Chromium's spelling lacks the stretch and the slant, and Firefox's leaves the weight relative.
  const words = BEFORE_SIZE.exec(css)![0].replace(RELATIVE_WEIGHT, (word) =>
    RELATIVE_WEIGHT.test(spelled) ? weightOf(word, canvas) : (/bold|\b\d+(?= )/.exec(spelled)?.[0] ?? "400"),
  );
  const given = css.slice(BEFORE_SIZE.exec(css)![0].length);
  // A system font is one word, which stands for all its parts.
  return /[\s"']/.test(given.trim()) ? words + serialized.slice(spelled.length) : serialized;
}

function weightOf(word: string, canvas: HTMLCanvasElement): string {
  const weight = canvas.isConnected ? Number(getComputedStyle(canvas).fontWeight) : 400;
  if (word.toLowerCase() === "bolder") return weight < 350 ? "400" : weight < 550 ? "700" : "900";
  return weight < 550 ? "100" : weight < 750 ? "400" : "700";
}
