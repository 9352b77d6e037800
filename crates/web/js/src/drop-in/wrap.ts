import { check } from "../options.js";
import { OWN } from "../spare.js";
import { startDormant } from "./aside/switching.js";
import { keepCalibrating } from "./calibration.js";
import type { Controls } from "./controls.js";
import { startEngine } from "./load.js";
import { addIdleControls, configure, plan } from "./members/overlay.js";
import { type WrapOptions, settingsOf } from "./settings.js";
import { warmUp } from "./warm-up.js";
import { canvasSource, noteAttributes } from "./watch/canvases.js";
import { baseOf, patchesOn } from "./watch/hooks.js";
import { sources } from "./watch/source.js";

export type WrappedContext = CanvasRenderingContext2D & Controls;
export type WrappedOffscreenContext = OffscreenCanvasRenderingContext2D & Controls;

/** The 2D context of `canvas`, which from now on draws the same calls more quickly. */
export function wrap(canvas: HTMLCanvasElement, options?: WrapOptions): Promise<WrappedContext>;
export function wrap(canvas: OffscreenCanvas, options?: WrapOptions): Promise<WrappedOffscreenContext>;
export async function wrap(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options?: WrapOptions,
): Promise<Controls> {
  check(typeof canvas?.getContext === "function", "what is wrapped", "a canvas", canvas);
  const settings = settingsOf(options ?? {});
  const isReady = !settings.isOff && (await startEngine(options?.wasmUrl));

  const attributes = { ...options?.contextAttributes, ...OWN };
  const real = (canvas as HTMLCanvasElement).getContext("2d", attributes) as WrappedContext | null;
  if (!real) throw new Error("prebake: the canvas already has a context of another kind");
  const source = settings.isOff ? sources.get(canvas) : canvasSource(canvas);
  if (source) noteAttributes(Object.assign(source, { isWrapped: true }), real, options?.contextAttributes);
  const session = source?.session;
  if (session && settings.isOff) real.dispose();
  else if (session && options && JSON.stringify(settings) !== JSON.stringify(session.settings))
    configure(session, settings);
  else if (!session && isReady && !isPatched(real)) plan(real, settings);
  else if (!("flush" in real)) addIdleControls(real);
  if (!source?.session?.driver.engine) return real;
  warmUp(canvas, real.getContextAttributes?.());
  await keepCalibrating();
  if (!session && source.session) startDormant(source.session);
  return real;
}

/** Such a patch holds the browser's own member, and so would draw past the tape. */
function isPatched(real: object): boolean {
  const names = patchesOn(real, baseOf(real)).map(([name]) => name);
  if (names.length > 0) console.warn("prebake: a context with patched members is drawn directly:", names);
  return names.length > 0;
}
