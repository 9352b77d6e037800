// The art and the font, as the browser's own objects.

import type { Picture } from "./frame.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Assets {
  images: ImageBitmap[];
  puffs: Picture;
  tiles: Picture;
  bee: Picture;
}

async function loadImage(name: string): Promise<ImageBitmap> {
  return createImageBitmap(await (await fetch(new URL(`art/${name}.png`, import.meta.url))).blob());
}

export async function loadFont(): Promise<void> {
  const font = new FontFace("Inter", `url("${new URL("fonts/Inter.ttf", import.meta.url)}")`, { weight: "100 900" });
  document.fonts.add(await font.load());
}

export async function loadAssets(names: string[]): Promise<Assets> {
  await loadFont();
  return {
    images: await Promise.all(names.map(loadImage)),
    puffs: names.indexOf("puffs"),
    tiles: names.indexOf("tiles"),
    bee: names.indexOf("bee"),
  };
}

export function newCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") ?? fail("no 2D context");
}

/** A new picture of this size, with what `paint` draws. */
export function bitmap(width: number, height: number, paint: (ctx: Context) => void): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  paint(canvas.getContext("2d") ?? fail("no 2D context"));
  return canvas.transferToImageBitmap();
}

export function fail(why: string): never {
  throw new Error(why);
}
