// Gradients and patterns.

import { parseUsual, parsed } from "../../color.js";
import { Hooks, type Method } from "./hooks.js";
import { Watch, freshId, idOfString } from "./watch.js";

const WATCH = Symbol("prebake");

type Paint = (CanvasGradient | CanvasPattern) & { [WATCH]?: PaintWatch };

export const enum PaintKind {
  Unseen,
  Linear,
  Radial,
  Conic,
  Pattern,
}

export class PaintWatch extends Watch {
  constructor(
    /** All that decides its pixels. */
    public content: number[],
    /** How many of those are x and y in turn. What lies still has its origin there. */
    public coordinates: number,
  ) {
    super();
  }

  /** From now on it is known only as this object, in this state. */
  forgetContent(): void {
    [this.content, this.coordinates] = [[0, 0, PaintKind.Unseen, freshId()], 2];
  }
}

function addColorStop(native: Method<Paint>): Method<Paint> {
  return function (offset, color) {
    const watch = this[WATCH];
    if (watch?.ticket) watch.beforeWrite();
    if (arguments.length < 2) return Reflect.apply(native, this, arguments);
    native.call(this, offset, color);
    if (!watch) return undefined;
    if (typeof color !== "string" || watch.content.length > MOST_NUMBERS) watch.forgetContent();
    else if (parseUsual(color)) watch.content.push(Number(offset), parsed.rgb, parsed.alpha);
    else watch.content.push(Number(offset), -1, idOfString(color));
    return undefined;
  };
}

/** Content goes on the tape with every draw, so a longer one is not worth knowing. */
const MOST_NUMBERS = 128;

export const paintHooks = new Hooks<Paint>({
  addColorStop,
  setTransform: (native) =>
    function (...given) {
      this[WATCH]?.beforeWrite();
      this[WATCH]?.forgetContent();
      return native.apply(this, given);
    },
});

let isInstalled = false;
/** Programs make a gradient for each particle, and a member is quicker to add than an overlay. */
const ownAddColorStop = addColorStop(function (offset, color) {
  const { addColorStop: native } = CanvasGradient.prototype;
  return arguments.length < 2
    ? Reflect.apply(native, this, arguments)
    : native.call(this, offset as number, color as string);
});

export function installPaintHooks(): void {
  paintHooks.install(globalThis.CanvasGradient);
  paintHooks.install(globalThis.CanvasPattern);
  isInstalled = true;
}

/** Starts watching a gradient that was just made, of which the first `coordinates` numbers are points. */
export function madeGradient(
  gradient: CanvasGradient,
  content: number[],
  coordinates: number,
): CanvasGradient {
  (gradient as Paint)[WATCH] = new PaintWatch(content, coordinates);
  if (!isInstalled || !(gradient instanceof CanvasGradient)) gradient.addColorStop = ownAddColorStop;
  return gradient;
}

/** Starts watching a pattern that was just made from the picture with this id. */
export function madePattern(pattern: CanvasPattern, picture: number, repetition: string): void {
  paintWatchOf(pattern).content = [0, 0, PaintKind.Pattern, picture, idOfString(repetition)];
}

export function isPaint(value: unknown): value is Paint {
  return (
    (value as Paint)?.[WATCH] !== undefined ||
    /^\[object Canvas(Gradient|Pattern)\]$/.test(Object.prototype.toString.call(value))
  );
}

export function paintWatchOf(paint: Paint): PaintWatch {
  if (paint[WATCH]) return paint[WATCH];
  const watch = new PaintWatch([], 0);
  watch.forgetContent();
  // One that is frozen takes no watcher, and so is never the same twice.
  if (paintHooks.layOver(paint)) Reflect.set(paint, WATCH, watch);
  return watch;
}
