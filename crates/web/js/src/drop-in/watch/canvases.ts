// Canvases and their 2D contexts: as sources, and as what a session draws on.

import { OWN } from "../../spare.js";
import type { Context } from "../record/state.js";
import { warnOnce } from "../warn.js";
import { type Hook, Hooks, before, each } from "./hooks.js";
import { Kind, Sight, Source, beforeRead, beforeWrite, sources } from "./source.js";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** What `install` does with the 2D contexts that the page asks for. */
interface Installer {
  /** For those that the page does not give. */
  attributes(): CanvasRenderingContext2DSettings | undefined;
  onContext(context: Context): void;
}

let installer: Installer | undefined;

const write = before<Context>(({ canvas }) => {
  const source = sources.get(canvas);
  if (!source) return;
  source.isTouched = false;
  source.beforeWrite();
});

/** A program that draws past the overlay most often still sets its styles by way of it. */
const touch = before<Context>(({ canvas }) => {
  const source = sources.get(canvas);
  if (source?.sight !== Sight.Overlaid) return;
  source.isTouched = true;
  source.beforeWrite();
});

const WRITES =
  "clearRect fillRect strokeRect fill stroke fillText strokeText drawImage putImageData reset " +
  "drawFocusIfNeeded endLayer drawElementImage fillTextCluster strokeTextCluster";
/** The methods that change pixels. */
export const WRITERS = new Set(WRITES.split(" "));

export const contextHooks = new Hooks<Context>({
  ...each(WRITES, write),
  drawImage: (native) => before<Context>((_, [picture]) => beforeRead(picture))(write(native)),
  createPattern: before((_, [picture]) => beforeRead(picture)),
  ...each("fillStyle strokeStyle beginPath", touch),
});

function sizing(side: "width" | "height"): Hook<Canvas> {
  return (native) =>
    function (value) {
      const source = sources.get(this);
      const isSame = typeof value === "number" && Math.trunc(value) === this[side];
      const isSpelled = !("getAttribute" in this) || this.getAttribute(side) === String(this[side]);
      if (isSame && isSpelled && source?.session?.resetOnTape()) return;
      source?.beforeWrite();
      native.call(this, value);
      source?.session?.reset();
    };
}

/** Frameworks set the size by its attribute, whose name or node is the argument at `position`. */
function attributing(position: number, alwaysWrites: boolean): Hook<Canvas> {
  return (native) =>
    function (...given) {
      const name = String((given[position] as Attr | null)?.name ?? given[position]);
      const source = /^(width|height)$/i.test(name) ? sources.get(this) : undefined;
      if (!source) return native.apply(this, given);
      const had = (this as Element).hasAttribute(name);
      source.beforeWrite();
      const result = native.apply(this, given);
      if (alwaysWrites || had !== (this as Element).hasAttribute(name)) source.session?.reset();
      return result;
    };
}

export const canvasHooks = new Hooks<Canvas>({
  width: sizing("width"),
  height: sizing("height"),
  ...each("setAttribute setAttributeNode setAttributeNodeNS", attributing(0, true)),
  ...each("removeAttribute removeAttributeNode toggleAttribute", attributing(0, false)),
  setAttributeNS: attributing(1, true),
  removeAttributeNS: attributing(1, false),
  ...each("toDataURL toBlob convertToBlob captureStream", before<Canvas>(beforeRead)),
  transferToImageBitmap: before((canvas) => {
    sources.get(canvas)?.session?.touch();
    beforeWrite(canvas);
  }),
  getContext: (native) =>
    function (...given) {
      if ((given[1] as typeof OWN | undefined)?.prebake) return native.apply(this, given);
      const attributes = given[0] === "2d" && installer?.attributes();
      if (attributes) given[1] = { ...attributes, ...(given[1] as object) };
      const context = native.apply(this, given) as Context | null;
      if (!context) return context;
      const source = canvasSource(this);
      if (given[0] !== "2d") {
        source.sight = Sight.Blind;
        return context;
      }
      noteAttributes(source, context, given[1] as CanvasRenderingContext2DSettings | undefined);
      if (source.sight === Sight.Pending) watchContext(source, context);
      if (!source.session) installer?.onContext(context);
      return context;
    },
});

/** Takes in what the page asks of a context. All but the first to ask get it as it is, and are told so. */
export function noteAttributes(
  source: Source,
  context: Context,
  asked?: CanvasRenderingContext2DSettings,
): void {
  if (!asked) return;
  source.keepsGpu ||= asked.willReadFrequently === false;
  if (!source.isWrapped) return;
  const has = context.getContextAttributes?.() ?? {};
  const names = ["alpha", "colorSpace", "willReadFrequently"] as const;
  const ignored = names.filter((name) => name in has && (asked[name] ?? has[name]) !== has[name]);
  if (ignored.length === 0) return;
  warnOnce(
    `the canvas has its context already, so ${ignored.join(" and ")} cannot change. Give such attributes to the first wrap, as contextAttributes.`,
  );
}

export function installCanvasHooks(listener: Installer): void {
  installer = listener;
  for (const type of [globalThis.HTMLCanvasElement, globalThis.OffscreenCanvas]) canvasHooks.install(type);
}

export function canvasSource(canvas: Canvas): Source {
  let source = sources.get(canvas);
  if (!source) {
    sources.set(canvas, (source = new Source(Kind.Canvas)));
    if (!canvasHooks.layOver(canvas)) source.sight = Sight.Blind;
    canvas.addEventListener("contextrestored", onRestored, { capture: true });
  }
  return source;
}

function onRestored(this: Canvas): void {
  beforeWrite(this);
  sources.get(this)?.session?.reset();
}

/** Starts watching a canvas that is known to have a context. Asking one that has none would give it one. */
export function findContext(source: Source, canvas: Canvas): void {
  let context: Context | null = null;
  try {
    context = (canvas as HTMLCanvasElement).getContext("2d", OWN) as Context | null;
  } catch {
    // It has handed its pixels to an OffscreenCanvas.
  }
  if (context) watchContext(source, context);
  else source.sight = Sight.Blind;
}

function watchContext(source: Source, context: Context): void {
  const base: unknown = Object.getPrototypeOf(context);
  if (contextHooks.isBypassed(context) || !contextHooks.layOver(context)) source.sight = Sight.Blind;
  else source.sight = Object.getPrototypeOf(context) === base ? Sight.Full : Sight.Overlaid;
}
