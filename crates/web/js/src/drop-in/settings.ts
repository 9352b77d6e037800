import { type CostProfile, type Options, type Snap, encodeOptions, encodeProfile } from "../options.js";
import { warnOnce } from "./warn.js";

export interface WrapOptions extends Options {
  /**
   * Whether canvases that are drawn from are watched for writes, so that they can be baked. They are
   * by default. If not, each is drawn at once, unless it is static.
   */
  watchCanvases?: boolean;
  /** Takes every canvas that is drawn from to be static; see `markStatic`. */
  staticCanvases?: boolean;
  /**
   * Whether calls go straight to the browser while planning costs more than it saves. They do by
   * default, unless `snap` is 1 or 0.25, `strategy` is "bake", or `overlay` is set.
   */
  stepAside?: boolean;
  /** A saved profile to start from, in place of measuring. It is replaced if frames disagree with it. */
  savedProfile?: CostProfile;
  /** What `getContext` is given. */
  contextAttributes?: CanvasRenderingContext2DSettings;
  /** Where `prebake/drop_in_bg.wasm` is served, if not beside the script. */
  wasmUrl?: string | URL;
  /** The same for `prebake/drop_in_runs_bg.wasm`, which is fetched once a frame would gain by runs. */
  runsWasmUrl?: string | URL;
}

/** Options, once they are checked. */
export interface Settings {
  snap: Snap;
  /** The step of a grid that reshapes things, or else 0. */
  step: number;
  bakesAll: boolean;
  /** The off switch. */
  isOff: boolean;
  mayStepAside: boolean;
  /** Whether frames are timed, to check the prices. Forced ones are taken at their word. */
  isAudited: boolean;
  watchCanvases: boolean;
  staticCanvases: boolean;
  /** For the engine. */
  numbers: Float64Array;
  profile: Float64Array | undefined;
  runsWasmUrl: string | URL | undefined;
}

const NAMES =
  "snap strategy cacheBudget bakeBudgetMs damage runs reuse overlay profile watchCanvases " +
  "staticCanvases stepAside savedProfile contextAttributes wasmUrl runsWasmUrl";

/** `others` are the names of options that the caller reads. */
export function settingsOf(options: WrapOptions, ...others: string[]): Settings {
  const known = [...NAMES.split(" "), ...others];
  const unknown = Object.keys(options).filter((name) => !known.includes(name));
  if (unknown.length > 0)
    warnOnce(`there is no option ${unknown.join(" or ")}. The options are ${known.join(", ")}.`);
  const {
    snap = "rigid",
    strategy,
    watchCanvases = true,
    staticCanvases = false,
    stepAside = true,
  } = options;
  const numbers = encodeOptions({ ...options, snap });
  const profile = options.savedProfile ?? options.profile;
  const mayStepAside =
    stepAside && (snap === "rigid" || snap === 0) && strategy !== "bake" && !options.overlay;
  return {
    snap,
    step: snap === "rigid" ? 0 : snap,
    bakesAll: strategy === "bake",
    isOff: snap === 0 && strategy === "direct",
    mayStepAside,
    isAudited: mayStepAside && !options.profile,
    watchCanvases,
    staticCanvases,
    numbers,
    profile: profile && encodeProfile(profile),
    runsWasmUrl: options.runsWasmUrl,
  };
}
