// Choosing a backend, and fetching it.

import { check, encodeOptions } from "../options.js";
import type { Backend, RendererOptions } from "./create.js";
import { keyword } from "./recording.js";
import { type Player, Renderer } from "./renderer.js";

type Canvas = HTMLCanvasElement | OffscreenCanvas;

interface Download {
  default(): Promise<unknown>;
  Player: { open(canvas: Canvas, backend: string, options: Float64Array, text: boolean): Promise<Player> };
}

interface Settings {
  numbers: Float64Array;
  text: boolean;
}

interface Gpu {
  requestAdapter(): Promise<{
    info?: { isFallbackAdapter?: boolean; architecture: string; description: string };
  } | null>;
}

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render/i;
const DOWNLOADS = {
  canvas2d: (): Promise<Download> => import("../wasm/canvas2d.js"),
  cpu: (): Promise<Download> => import("../wasm/cpu.js"),
  gpu: (): Promise<Download> => import("../wasm/gpu.js"),
};
/** The GPU's download is mostly its shader compiler, and has no such twin. */
const WITHOUT_TEXT = {
  ...DOWNLOADS,
  canvas2d: (): Promise<Download> => import("../wasm/canvas2d_no_text.js"),
  cpu: (): Promise<Download> => import("../wasm/cpu_no_text.js"),
};
const started = new WeakMap<Download, Promise<unknown>>();

async function play(canvas: Canvas, backend: Backend, { numbers, text }: Settings): Promise<Player> {
  const download = await (text ? DOWNLOADS : WITHOUT_TEXT)[
    backend === "canvas2d" || backend === "cpu" ? backend : "gpu"
  ]();
  if (!started.has(download)) started.set(download, download.default());
  try {
    await started.get(download);
  } catch (error) {
    // The next call tries again.
    started.delete(download);
    throw error;
  }
  return download.Player.open(canvas, backend, numbers, text);
}

async function hasRealGpu(backend: "webgpu" | "webgl2"): Promise<boolean> {
  if (backend === "webgpu") {
    const adapter = await (navigator as unknown as { gpu?: Gpu }).gpu?.requestAdapter();
    const info = adapter?.info;
    // Firefox names no adapter, and its WebGL2 then speaks for the same device.
    if (!info || info.isFallbackAdapter) return false;
    const name = info.architecture + info.description;
    if (name) return !SOFTWARE.test(name);
  }
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const name = String(
    gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return !SOFTWARE.test(name);
}

/** A canvas keeps its first kind of context, so a GPU is tried on a spare one first. */
async function tryGpu(
  canvas: Canvas,
  backend: "webgpu" | "webgl2",
  options: Settings,
): Promise<Player | undefined> {
  try {
    if (!(await hasRealGpu(backend))) return undefined;
    (await play(new OffscreenCanvas(canvas.width, canvas.height), backend, options)).free();
    return await play(canvas, backend, options);
  } catch {
    return undefined;
  }
}

export async function open(canvas: Canvas, options: RendererOptions): Promise<Renderer> {
  const { backend = "auto", pixelRatio = 1, text = true } = options;
  check(typeof canvas?.getContext === "function", "the target", "a canvas", canvas);
  keyword("backend", ["auto", "canvas2d", "webgpu", "webgl2", "cpu"], backend);
  check(typeof text === "boolean", "text", "true or false", text);
  const settings = { numbers: encodeOptions(options), text };
  if (backend === "auto") {
    const webgpu = await tryGpu(canvas, "webgpu", settings);
    const player = webgpu ?? (await tryGpu(canvas, "webgl2", settings));
    if (player) return new Renderer(canvas, webgpu ? "webgpu" : "webgl2", player, pixelRatio, text);
  }
  const chosen = backend === "auto" ? "canvas2d" : backend;
  return new Renderer(canvas, chosen, await play(canvas, chosen, settings), pixelRatio, text);
}
