// Gradients and patterns.

import { Hooks, type Method } from "./hooks.js";
import { Watch, freshId, idOfString } from "./watch.js";

const WATCH = Symbol("prebake");
/** When so many lists of stops are known, they are all forgotten. Programs that fade colours make no end of them. */
const MOST_STOPS = 4096;

type Paint = (CanvasGradient | CanvasPattern) & { [WATCH]?: PaintWatch };

export const enum PaintKind {
  Unseen,
  Linear,
  Radial,
  Conic,
  Pattern,
}

/** One list of colour stops. Equal lists are one object, found without parsing a colour. */
class Stops {
  readonly id = freshId();
  /** The lists that are one stop longer, by its colour. */
  private longer: Map<string, Stops> | undefined = undefined;

  constructor(
    readonly offset = 0,
    /** The next list whose last stop differs from this one's by its offset alone. */
    readonly sibling?: Stops,
  ) {}

  with(offset: number, color: string): Stops {
    const first = (this.longer ??= new Map()).get(color) as Stops | undefined;
    for (let stops = first; stops; stops = stops.sibling) if (stops.offset === offset) return stops;
    // Offsets that never repeat must not make the search ever longer.
    const stops = new Stops(offset, ++known % 16 === 0 ? undefined : first);
    this.longer.set(color, stops);
    if (known > MOST_STOPS) [noStops, known] = [new Stops(), 0];
    return stops;
  }
}

let noStops = new Stops();
let known = 0;

export class PaintWatch extends Watch {
  stops = noStops;

  constructor(
    /** With its stops, all that decides its pixels. */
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
    if (arguments.length < 2) return void native.call(this);
    const watch = this[WATCH];
    if (watch?.ticket) watch.beforeWrite();
    native.call(this, offset, color);
    if (typeof offset !== "number" || typeof color !== "string") watch?.forgetContent();
    else if (watch) watch.stops = watch.stops.with(offset, color);
  };
}

const hooks = new Hooks<Paint>({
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
let ownAddColorStop: Method<Paint> | undefined;

export function installPaintHooks(): void {
  hooks.install(globalThis.CanvasGradient);
  hooks.install(globalThis.CanvasPattern);
  isInstalled = true;
}

/** Starts watching a gradient that was just made, of which the first `coordinates` numbers are points. */
export function madeGradient(
  gradient: CanvasGradient,
  content: number[],
  coordinates: number,
): CanvasGradient {
  (gradient as Paint)[WATCH] = new PaintWatch(content, coordinates);
  if (!isInstalled || !(gradient instanceof CanvasGradient)) {
    gradient.addColorStop = ownAddColorStop ??= addColorStop(gradient.addColorStop as Method<Paint>);
  }
  return gradient;
}

/** Starts watching a pattern that was just made from the picture with this id. */
export function madePattern(pattern: CanvasPattern, picture: number, repetition: string): void {
  paintWatchOf(pattern).content = [0, 0, PaintKind.Pattern, picture, idOfString(repetition)];
}

export function isPaint(value: unknown): value is Paint {
  if ((value as Paint | undefined)?.[WATCH]) return true;
  return /^\[object Canvas(Gradient|Pattern)\]$/.test(Object.prototype.toString.call(value));
}

export function paintWatchOf(paint: Paint): PaintWatch {
  if (paint[WATCH]) return paint[WATCH];
  const watch = new PaintWatch([], 0);
  watch.forgetContent();
  // One that is frozen takes no watcher, and so is never the same twice.
  if (hooks.layOver(paint)) Reflect.set(paint, WATCH, watch);
  return watch;
}
