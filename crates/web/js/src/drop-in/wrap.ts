import { type Options, type CostProfile, check, encodeOptions, encodeProfile } from "../options.js";
import init, { Engine, loadProfile } from "../wasm/drop_in.js";
import { watchCanvas } from "./canvas.js";
import { membersOf, ownMember, standIn } from "./context.js";
import { type Controls, idleControls } from "./controls.js";
import { assign } from "./native.js";
import { quirks, single } from "./properties.js";
import { Session } from "./session.js";
import { wrapped } from "./sources.js";
import { type Context, extrasOf } from "./state.js";

export interface WrapOptions extends Options {
  /** Takes every canvas that is drawn from to be static; see `markStatic`. */
  staticCanvases?: boolean;
  /** A saved profile to start from, in place of measuring. It is replaced if frames disagree with it. */
  savedProfile?: CostProfile;
  /** What `getContext` is given. */
  contextAttributes?: CanvasRenderingContext2DSettings;
}

export type WrappedContext = CanvasRenderingContext2D & Controls;
export type WrappedOffscreenContext = OffscreenCanvasRenderingContext2D & Controls;

let loading: Promise<boolean> | undefined;

function giveUp(error: unknown): false {
  console.warn("prebake: it cannot start here, so canvases are drawn directly.", error);
  return false;
}

/** A 2D context for `canvas` that draws the same calls more quickly. */
export function wrap(canvas: HTMLCanvasElement, options?: WrapOptions): Promise<WrappedContext>;
export function wrap(canvas: OffscreenCanvas, options?: WrapOptions): Promise<WrappedOffscreenContext>;
export async function wrap(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options: WrapOptions = {},
): Promise<Controls> {
  check(typeof canvas?.getContext === "function", "what is wrapped", "a canvas", canvas);
  const numbers = encodeOptions(options);
  const start = options.savedProfile ?? options.profile;
  const saved = start && encodeProfile(start);
  const { snap = 1, staticCanvases = false } = options;
  const isOff = snap === 0 && options.strategy === "direct";
  const isReady =
    !isOff &&
    (await (loading ??= init()
      .then(() => Boolean(new OffscreenCanvas(1, 1)))
      .catch(giveUp)));

  const real = (canvas as HTMLCanvasElement).getContext("2d", options.contextAttributes);
  if (!real) throw new Error("prebake: the canvas already has a context of another kind");
  if (wrapped.has(canvas)) return real as WrappedContext;
  if (!isReady) return Object.assign(real, idleControls(real));

  if (saved) loadProfile(saved);
  const session = new Session(
    real,
    { snap, staticCanvases, extras: defaultExtras(real) },
    (artist) => new Engine(real, artist, numbers),
  );
  const context = standIn(session);
  adoptState(session, context);
  wrapped.set(canvas, session);
  watchCanvas(session, context);
  return context;
}

/** Reads the defaults off a spare context of the same kind, and how precisely it keeps numbers. */
function defaultExtras(real: Context): Record<string, unknown> {
  const canvas = real.canvas.ownerDocument?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
  const spare = (canvas as HTMLCanvasElement).getContext("2d")!;
  const extras = membersOf(real).filter(([name, member]) => member.set && !ownMember(name));
  for (const name of Object.keys(single) as (keyof typeof single)[]) {
    spare[name] = 0.1;
    single[name] = spare[name] !== 0.1;
  }
  spare.scale(1, 0);
  spare.translate(1, 0);
  quirks.flatIgnoresMoves = spare.getTransform().e === 0;
  return Object.fromEntries(extras.map(([name]) => [name, Reflect.get(spare, name)]));
}

/** The page may have used the context already. Its state moves to the stand-in. */
function adoptState(session: Session, context: Context): void {
  const { real, state, defaults } = session;
  const values = membersOf(real).flatMap(([name, member]) =>
    member.set ? [[name, Reflect.get(real, name)] as const] : [],
  );
  const [dashes, { a, b, c, d, e, f }] = [real.getLineDash(), real.getTransform()];
  for (const [name, value] of values) if (ownMember(name)) Reflect.set(context, name, value);
  const extras = values.filter(([name, value]) => !ownMember(name) && value !== "");
  state.extras = extrasOf({ ...state.extras.values, ...Object.fromEntries(extras) }, defaults.extras.values);
  context.setLineDash(dashes);
  context.setTransform(a, b, c, d, e, f);
  assign(real, defaults, state);
  const element = real.canvas;
  if (element.isConnected) session.rightToLeft ||= getComputedStyle(element).direction === "rtl";
}
