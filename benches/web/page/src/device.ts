// What a canvas is drawn by, found from the canvas alone so that all contenders are treated alike.

import { fail } from "./assets.js";

export interface Device {
  /** Returns, or resolves, once all that was sent to the canvas is rasterised. */
  flush(): void | Promise<void>;
  /** The name of the graphics adapter, unless it is a 2D canvas. */
  gpu?: string;
}

interface WebGpuContext {
  getConfiguration(): {
    device: {
      queue: { onSubmittedWorkDone(): Promise<void> };
      adapterInfo: { vendor: string; architecture: string; description: string };
    };
  } | null;
}

// Taken before the drop-in loads, so that it neither sees the benchmark's reads nor adds to their cost.
const getContext: (kind: "2d") => unknown = HTMLCanvasElement.prototype.getContext;
const { getImageData } = CanvasRenderingContext2D.prototype;

/** The browser's own 2D context, even of a wrapped canvas. */
function ownContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  return getContext.call(canvas, "2d") as CanvasRenderingContext2D | null;
}

function asking(this: HTMLCanvasElement, kind: string, attributes?: object): unknown {
  const asked = kind === "2d" ? { willReadFrequently: false, ...attributes } : attributes;
  return Reflect.apply(getContext, this, [kind, asked]);
}

/** Unless a context is asked for so, the reads that end each frame take it off Chromium's GPU. */
export function keepOnGpu(): void {
  Object.assign(HTMLCanvasElement.prototype, { getContext: asking });
}

/** What is on a 2D canvas, or nothing if it is of another kind. */
export function pixelsOf(canvas: HTMLCanvasElement): ImageData | null {
  const ctx = ownContext(canvas);
  return ctx && getImageData.call(ctx, 0, 0, canvas.width, canvas.height);
}

/** The canvas must have its context already. */
export function deviceOf(canvas: HTMLCanvasElement): Device {
  const ctx = ownContext(canvas);
  if (ctx) return { flush: () => void getImageData.call(ctx, 0, 0, 1, 1) };

  const gl = canvas.getContext("webgl2");
  if (gl) {
    const pixel = new Uint8Array(4);
    const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    const flush = (): void => {
      const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    };
    return { flush, gpu: String(gl.getParameter(name)) };
  }

  const webgpu = canvas.getContext("webgpu") as unknown as WebGpuContext | null;
  const { queue, adapterInfo } = webgpu?.getConfiguration()?.device ?? fail("the canvas has no context");
  const gpu = `${adapterInfo.vendor} ${adapterInfo.architecture} ${adapterInfo.description}`.trim();
  return { flush: () => queue.onSubmittedWorkDone(), gpu };
}
