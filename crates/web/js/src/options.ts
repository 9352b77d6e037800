import { codeOf } from "./codes.js";
import { PRICES, SETTINGS, STRATEGIES } from "./wasm/layout.js";

/** The price of one kind of operation, in nanoseconds. */
export interface Cost {
  per_call: number;
  per_pixel: number;
}

/** What each kind of operation costs. As JSON, it is what `prebake --profile FILE` reads. */
export type CostProfile = { version: 1; path_segment: number } & Record<(typeof PRICES)[number], Cost>;

/**
 * The grid that things are rounded to, in device pixels, or 0 for none. Under "rigid", images and
 * text snap to whole pixels, and shapes move but keep their size.
 */
export type Snap = 0 | 0.25 | 1 | "rigid";

export interface Options {
  /** The default is "rigid" for `wrap` and `install`, and 1 for lists. */
  snap?: Snap;
  /** Bake what repays it (the default), nothing, or all that can be baked. */
  strategy?: (typeof STRATEGIES)[number];
  /** The most bytes that the cache keeps. The default is 64 MB. */
  cacheBudget?: number;
  /** How much baking may add to a frame, in milliseconds. The default is 2. */
  bakeBudgetMs?: number;
  /** Whether a frame that starts with a full clear redraws only what changed. It does by default. */
  damage?: boolean;
  /** Whether many draws in a row may be composed in memory, and sent as one image. They may by default. */
  runs?: boolean;
  /** Whether what has only been panned keeps its pixels. It does by default. */
  reuse?: boolean;
  /** Washes each draw with a colour for how it was made. */
  overlay?: boolean;
  /** Costs to plan by, in place of measured ones. */
  profile?: CostProfile;
}

export function check(valid: boolean, name: string, wanted: string, given: unknown): void {
  if (!valid) throw new TypeError(`prebake: ${name} must be ${wanted}, not ${String(given)}`);
}

function amount(name: string, value: number): number {
  check(typeof value === "number" && value >= 0, name, "a number, 0 or more", value);
  return value;
}

export function encodeSnap(snap: Snap): number {
  check([0, 0.25, 1, "rigid"].includes(snap), "snap", '1, 0.25, 0 or "rigid"', snap);
  return snap === "rigid" ? -1 : snap;
}

/** Checks the options, and writes them as the Rust half reads them. */
export function encodeOptions(options: Options): Float64Array {
  const {
    snap = 1,
    strategy = "auto",
    cacheBudget = 64e6,
    bakeBudgetMs = 2,
    damage = true,
    profile,
  } = options;
  check(STRATEGIES.includes(strategy), "strategy", "auto, direct or bake", strategy);
  const settings = {
    snap: encodeSnap(snap),
    strategy: codeOf(STRATEGIES, strategy),
    cacheBudget: amount("cacheBudget", cacheBudget),
    bakeBudgetMs: amount("bakeBudgetMs", bakeBudgetMs),
    damage: Number(damage),
    runs: Number(options.runs ?? true),
    reuse: Number(options.reuse ?? true),
    overlay: Number(options.overlay ?? false),
  };
  return Float64Array.of(
    ...SETTINGS.map((name) => settings[name]),
    ...(profile ? encodeProfile(profile) : []),
  );
}

export function encodeProfile(profile: CostProfile): Float64Array {
  check(profile.version === 1, "a profile's version", "1", profile.version);
  const costs = PRICES.flatMap((name) =>
    (["per_call", "per_pixel"] as const).map((part) => amount(`${name}.${part}`, profile[name]?.[part])),
  );
  return Float64Array.of(amount("path_segment", profile.path_segment), ...costs);
}

export function decodeProfile(numbers: Float64Array): CostProfile {
  const costs = PRICES.map((name, index) => [
    name,
    { per_call: numbers[1 + index * 2], per_pixel: numbers[2 + index * 2] },
  ]);
  return { version: 1, path_segment: numbers[0], ...Object.fromEntries(costs) } as CostProfile;
}
