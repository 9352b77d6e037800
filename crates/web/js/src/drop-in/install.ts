// Planning every canvas on the page, by hooking the browser's prototypes.

import { check } from "../options.js";
import { startDormant } from "./aside/switching.js";
import { keepCalibrating } from "./calibration.js";
import { startEngine } from "./load.js";
import { addIdleControls, memberFor, plan } from "./members/overlay.js";
import { keepNatives, membersOf } from "./realm.js";
import type { Context } from "./record/state.js";
import { type Planned, SESSION } from "./session.js";
import { type Settings, type WrapOptions, settingsOf } from "./settings.js";
import { warmUp } from "./warm-up.js";
import { contextHooks, installCanvasHooks } from "./watch/canvases.js";
import { Hooks, type Method, before, each, hookConstructor } from "./watch/hooks.js";
import { bitmapHooks, elementHooks } from "./watch/images.js";
import { installPaintHooks } from "./watch/paints.js";
import { installPathHooks } from "./watch/path-objects.js";
import { beforeRead, beforeWrite } from "./watch/source.js";

export interface InstallOptions extends WrapOptions {
  /** Chooses the canvases that are planned, as each is asked for its context. The rest are watched as sources. */
  only?: (canvas: HTMLCanvasElement | OffscreenCanvas) => boolean;
}

interface Choice {
  settings: Settings;
  only: InstallOptions["only"];
  attributes: InstallOptions["contextAttributes"];
  hasFailed: boolean;
}

let chosen: Choice | undefined;

/**
 * Plans every 2D context that is asked for from now on. Each works at once, and draws straight
 * through until the engine has loaded, which is when the promise resolves.
 */
export async function install(options?: InstallOptions): Promise<void> {
  const { only, wasmUrl, contextAttributes: attributes } = options ?? {};
  check(only === undefined || typeof only === "function", "only", "a function", only);
  const settings = settingsOf(options ?? {}, "only");
  if (!chosen) hookPrototypes();
  const current = (chosen = chosen && !options ? chosen : { settings, only, attributes, hasFailed: false });
  if (current.settings.isOff) return;
  current.hasFailed = !(await startEngine(wasmUrl));
  if (current.hasFailed) return;
  warmUp(globalThis.document?.createElement("canvas"), attributes);
  await keepCalibrating();
}

function onContext(context: Context): void {
  // One that has the controls already was disposed of, or left unplanned.
  if (!chosen || "flush" in context || (chosen.only && !chosen.only(context.canvas))) return;
  if (chosen.settings.isOff || chosen.hasFailed) addIdleControls(context);
  else startDormant(plan(context, chosen.settings));
}

function hookPrototypes(): void {
  for (const type of [globalThis.CanvasRenderingContext2D, globalThis.OffscreenCanvasRenderingContext2D]) {
    if (!type) continue;
    const members = membersOf(type.prototype);
    keepNatives(type.prototype);
    contextHooks.install(type);
    for (const [name, member] of members) dispatch(type.prototype, name, memberFor(name, member));
  }
  installCanvasHooks({ onContext, attributes: () => chosen?.attributes });
  installPaintHooks();
  installPathHooks();
  elementHooks.install(globalThis.HTMLImageElement);
  bitmapHooks.install(globalThis.ImageBitmap);
  hookReaders();
}

/** Sends a call by way of the prototype to our member, if its context is planned. */
function dispatch(prototype: object, name: string, ours: PropertyDescriptor | undefined): void {
  if (!ours) return;
  const member = Object.getOwnPropertyDescriptor(prototype, name)!;
  for (const part of ["value", "get", "set"] as const) {
    const [native, planned] = [member[part], ours[part]] as Method[];
    if (!native || !planned) continue;
    member[part] = function (this: Partial<Planned> | undefined): unknown {
      const session = this?.[SESSION];
      // Our methods know what to do for a canvas that has stepped aside, and let a look follow it.
      const isOurs = part === "value" ? session?.own.session : session && !session.aside;
      return Reflect.apply(isOurs ? planned : native, this, arguments);
    };
  }
  Object.defineProperty(prototype, name, member);
}

/** All else that reads a canvas, or takes a bitmap away. */
function hookReaders(): void {
  const scope = globalThis as unknown as Record<string, { prototype: object } | undefined>;
  const reading = before((_, given) => given.forEach(beforeRead));
  const webgl = new Hooks(each("texImage2D texSubImage2D texImage3D texSubImage3D", reading));
  webgl.install(scope.WebGLRenderingContext);
  webgl.install(scope.WebGL2RenderingContext);
  const copying = before((_, [from]) => beforeRead((from as { source?: unknown } | undefined)?.source));
  new Hooks({ copyExternalImageToTexture: copying }).install(scope.GPUQueue);
  const taking = before((_, [bitmap]) => beforeWrite(bitmap as object));
  new Hooks({ transferFromImageBitmap: taking }).install(scope.ImageBitmapRenderingContext);
  const transferring = before((_, [, options]) => {
    const list = (options as StructuredSerializeOptions | undefined)?.transfer ?? options;
    if (Array.isArray(list)) list.forEach(beforeWrite);
  });
  const posting = new Hooks({ postMessage: transferring });
  posting.install(scope.Worker);
  posting.install(scope.MessagePort);
  hookConstructor("VideoFrame", ([picture]) => beforeRead(picture));
  if ("createImageBitmap" in globalThis)
    Reflect.set(globalThis, "createImageBitmap", reading(createImageBitmap as Method));
}
