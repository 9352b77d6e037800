import { type CostProfile, type Options, type Snap, encodeOptions, encodeProfile } from "../options.js";

export interface WrapOptions extends Options {
  /**
   * Whether canvases that are drawn from are watched for writes, so that they can be baked. They are
   * by default. If not, each is drawn at once, unless it is static.
   */
  watchCanvases?: boolean;
  /** Takes every canvas that is drawn from to be static; see `markStatic`. */
  staticCanvases?: boolean;
  /** A saved profile to start from, in place of measuring. It is replaced if frames disagree with it. */
  savedProfile?: CostProfile;
  /** What `getContext` is given. */
  contextAttributes?: CanvasRenderingContext2DSettings;
  /** Where `prebake/drop_in_bg.wasm` is served, if not beside the script. */
  wasmUrl?: string | URL;
}

/** Options, once they are checked. */
export interface Settings {
  snap: Snap;
  /** The step of a grid that reshapes things, or else 0. */
  step: number;
  bakesAll: boolean;
  /** The off switch. */
  isOff: boolean;
  watchCanvases: boolean;
  staticCanvases: boolean;
  /** For the engine. */
  numbers: Float64Array;
  profile: Float64Array | undefined;
}

export function settingsOf(options: WrapOptions): Settings {
  const { snap = "rigid", strategy, watchCanvases = true, staticCanvases = false } = options;
  const numbers = encodeOptions({ ...options, snap });
  const profile = options.savedProfile ?? options.profile;
  return {
    snap,
    step: snap === "rigid" ? 0 : snap,
    bakesAll: strategy === "bake",
    isOff: snap === 0 && strategy === "direct",
    watchCanvases,
    staticCanvases,
    numbers,
    profile: profile && encodeProfile(profile),
  };
}
