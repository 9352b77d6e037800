import type { Options } from "../options.js";
import type { Renderer } from "./renderer.js";

export type Backend = "canvas2d" | "webgpu" | "webgl2" | "cpu";

export interface RendererOptions extends Options {
  /** `auto`, the default, takes WebGPU or WebGL2 on a real GPU, and otherwise Canvas 2D. */
  backend?: Backend | "auto";
  /** Device pixels for each unit of a list. The default is 1. */
  pixelRatio?: number;
  /** With false, shaping and the built-in font are not downloaded, and text is skipped with a warning. */
  text?: boolean;
}

/** A renderer of lists on `canvas`. It fetches the code of its own backend, and no other. */
export async function createRenderer(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options: RendererOptions = {},
): Promise<Renderer> {
  return (await import("./backends.js")).open(canvas, options);
}
