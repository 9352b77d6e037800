// `Path2D`s: known by their steps where we saw them made, and otherwise as one object in one state.

import { Recent } from "../../recent.js";
import { type Box, IDENTITY, type Matrix } from "../record/matrix.js";
import { Path, type Radius, radiiOf } from "../record/path.js";
import type { State } from "../record/state.js";
import { type Hook, Hooks, hookConstructor } from "./hooks.js";
import { boundsOf, inflated, mitredBoundsOf } from "./path-bounds.js";
import { Watch, freshId } from "./watch.js";

const WATCH = Symbol("prebake");

type Watched = Path2D & { [WATCH]?: PathWatch };

/** A longer path is quicker to hand over whole than to write down for every draw, unless a run can take it. */
const MOST_SHORT_NUMBERS = 256;
const MOST_LONG_NUMBERS = 1 << 20;
/** A long path that is drawn more often than this is a thing that repeats. */
const DRAWS_OF_A_NEW_PATH = 2;
/** Long paths are written down once a software canvas has drawn one. */
let mostNumbers = MOST_SHORT_NUMBERS;
/** Finding the bounds takes as long as some dozens of draws, so a path must have begun to repeat. */
const USES_BEFORE_MEASURING = 2;
const MOST_PENS = 8;
const [MITER, SQUARE] = [0, 2];

/** How many more paths may be measured in this frame, and whether to do so at first sight. */
export interface Allowance {
  paths: number;
  readonly eager: boolean;
}

/** One outline that we cannot see into. */
export class Outline {
  readonly id = freshId();
  private uses = 0;
  /** Null once it is known that they cannot be found. */
  private hull: Box | null | undefined = undefined;
  private pens: { width: number; limit: number; cap: number; join: number; box: Box }[] = [];

  /** The box around its fill, and if `pen` is given its stroke, once that is known. */
  bounds(path: Path2D, pen: State | undefined, allowance: Allowance): Box | undefined {
    if (
      this.hull === undefined &&
      (allowance.eager || (++this.uses > USES_BEFORE_MEASURING && allowance.paths-- > 0))
    ) {
      this.hull = boundsOf(path) ?? null;
    }
    const { hull } = this;
    if (!hull || !pen) return hull ?? undefined;
    const { lineWidth: width, miterLimit: limit, cap, join } = pen;
    for (let index = 0; index < this.pens.length; index++) {
      const known = this.pens[index];
      if (known.width === width && known.limit === limit && known.cap === cap && known.join === join)
        return known.box;
    }
    let box = inflated(hull, (width / 2) * (cap === SQUARE ? Math.SQRT2 : 1));
    const isKept = this.pens.length < MOST_PENS;
    if (join === MITER && limit > 1) {
      const worst = inflated(hull, (width / 2) * Math.max(limit, Math.SQRT2));
      // The tip of a longer mitre is too faint to see.
      const tips = isKept && limit <= 10 ? mitredBoundsOf(path, worst, width, limit) : worst;
      box = [
        Math.min(box[0], tips[0]),
        Math.min(box[1], tips[1]),
        Math.max(box[2], tips[2]),
        Math.max(box[3], tips[3]),
      ];
    }
    if (isKept) this.pens.push({ width, limit, cap, join, box });
    return box;
  }
}

export class PathWatch extends Watch {
  /** Its steps, if all are known. */
  steps: Path | undefined = undefined;
  known: Outline | undefined = undefined;
  isWatched = true;
  /** Whether its steps were given up for their number. */
  wasTooLong = false;
  private draws = 0;

  /** Its steps, if the draw that is being made is to have them. */
  stepsToDraw(inSoftware: boolean): Path | undefined {
    if (this.wasTooLong && inSoftware) mostNumbers = MOST_LONG_NUMBERS;
    const isLong = this.steps !== undefined && this.steps.length > MOST_SHORT_NUMBERS;
    if (isLong && (!inSoftware || ++this.draws > DRAWS_OF_A_NEW_PATH)) this.steps = undefined;
    return this.steps;
  }

  get outline(): Outline {
    return (this.known ??= new Outline());
  }
}

/** Adds a call to a path's steps. It has the arguments of the longest, `ellipse`. */
type Recorder = (this: Path, matrix: Matrix, ...given: unknown[]) => void;

/** Some libraries make a `Path2D` for every shape, so this allocates nothing. With no `record`, steps are given up. */
function writing(record?: Recorder): Hook<Watched> {
  return (native) =>
    function (a, b, c, d, e, f, g, h) {
      const watch = this?.[WATCH];
      if (watch?.ticket) watch.beforeWrite();
      const result: unknown = Reflect.apply(native, this, arguments);
      if (!watch) return result;
      const { steps } = watch;
      watch.known = undefined;
      if (!steps) return result;
      watch.wasTooLong = steps.length > mostNumbers;
      if (record && !watch.wasTooLong) record.call(steps, IDENTITY, a, b, c, d, e, f, g, h);
      else watch.steps = undefined;
      return result;
    };
}

const recorderOf = (name: string): Recorder => Reflect.get(Path.prototype, name) as Recorder;

/** A list of radii may be an iterator, which can be read only once. */
const roundRect: Hook<Watched> = (native) => {
  const write = writing(recorderOf("roundRect"))(native);
  return function (...given) {
    if (this?.[WATCH] && given.length >= 4) given[4] = radiiOf(given[4] as Radius);
    return write.apply(this, given);
  };
};

const WRITERS = "closePath moveTo lineTo quadraticCurveTo bezierCurveTo arcTo arc ellipse rect";
const hooks = new Hooks<Watched>({
  ...Object.fromEntries(WRITERS.split(" ").map((name) => [name, writing(recorderOf(name))])),
  roundRect,
  addPath: writing(),
});
const spelled = new Recent<Outline>(512);

/** Once so many have been made and none recorded, as when every canvas has stepped aside, new ones go unwatched. */
const MOST_UNRECORDED = 512;
let unrecorded = 0;

/** A typed array of its own would cost more than the `Path2D` does, so short paths share one. */
const [SHARE, SLAB] = [32, 1024];
let [slab, taken] = [new Float64Array(), 0];

function fromSlab(): Float64Array {
  if (taken === slab.length) [slab, taken] = [new Float64Array(SLAB), 0];
  return slab.subarray(taken, (taken += SHARE));
}

export function installPathHooks(): void {
  hooks.install(globalThis.Path2D);
  hookConstructor<Watched>(
    "Path2D",
    () => {},
    (path, given) => {
      if (++unrecorded > MOST_UNRECORDED) return;
      const [watch, from] = [(path[WATCH] = new PathWatch()), given[0]];
      if (from === undefined) watch.steps = new Path(fromSlab());
      else if (typeof from === "string") watch.known = spelled.get(from) ?? spelled.set(from, new Outline());
      else {
        const original = (from as Watched)?.[WATCH];
        [watch.known, watch.steps] = [original?.outline, original?.steps?.clone()];
        watch.wasTooLong = original?.wasTooLong ?? false;
      }
    },
  );
}

export function isPathObject(value: unknown): value is Path2D {
  return (
    typeof value === "object" &&
    (value instanceof Path2D || Object.prototype.toString.call(value) === "[object Path2D]")
  );
}

export function pathWatchOf(path: Watched): PathWatch {
  unrecorded = 0;
  if (path[WATCH]) return path[WATCH];
  const watch = new PathWatch();
  watch.isWatched = hooks.layOver(path) && Reflect.set(path, WATCH, watch);
  return watch;
}
