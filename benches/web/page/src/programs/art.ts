// The art, in the forms in which ordinary programs keep it.

import { fail, newCanvas } from "../assets.js";

export const COLORS = ["#ff5d73", "#ffb238", "#6fdc5c", "#38c8f0", "#8f7bff", "#ff7ad9"];
export const INK = "#2d2440";
export const BODIES = ["axolotl", "fox", "frog", "owl", "panda", "raccoon"].map((name) => `body-${name}`);
export const BADGES = ["bolt", "fire", "frost", "heart", "leaf", "star"].map((name) => `badge-${name}`);

/** `file` is within `examples/art`. */
export async function loadImage(file: string): Promise<HTMLImageElement> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error(`cannot load ${file}`)));
    image.src = new URL(`../art/${file}`, import.meta.url).href;
  });
  return image;
}

export function loadPngs(names: string[]): Promise<HTMLImageElement[]> {
  return Promise.all(names.map((name) => loadImage(`${name}.png`)));
}

/** A canvas element, painted once. */
export function painted(width: number, height: number, paint: (ctx: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = newCanvas(width, height);
  paint(canvas.getContext("2d") ?? fail("no 2D context"));
  return canvas;
}

export function inCanvas(image: HTMLImageElement, width: number, height: number): HTMLCanvasElement {
  return painted(width, height, (ctx) => ctx.drawImage(image, 0, 0, width, height));
}
