import type { CostProfile } from "../options.js";
import { type Explanation, type Stats, type SteppedAside, explanation, noStats } from "../report.js";
import type { Context } from "./record/state.js";

/** One frame as a scene file. */
export interface Capture {
  /** JSON for the `prebake` command. */
  scene: string;
  /** What the file lacks or only comes close to, with how many draws. */
  unsaved: { cause: string; count: number }[];
}

/** What a wrapped context has beside the browser's own members. */
export interface Controls {
  /** What the last frame took. */
  readonly stats: Stats & SteppedAside;
  /** The costs that it plans by, to save as JSON. There are none while it draws straight through. */
  readonly profile: CostProfile | undefined;
  /** Makes the draws so far, and ends the frame. Otherwise that happens before the browser paints. */
  flush(): void;
  /** Runs `draw` between a save and a restore, with the origin snapped, so that it moves as one. */
  group(draw: () => void): void;
  /** How the last frame was drawn, and why. */
  explain(): Explanation;
  /**
   * Bakes what `draw` draws, as if it had repeated, and leaves the canvas alone. With a limit in
   * milliseconds, call it again until it returns true.
   */
  prewarm(draw: () => void, milliseconds?: number): boolean;
  /** Saves the frame that `draw` draws, or else the next one. */
  capture(draw?: () => void): Promise<Capture>;
  /** Promises that a source which cannot be watched, such as a video, changes only with `invalidate`. */
  markStatic(source: CanvasImageSource): void;
  /** Says that a source has changed in a way that no watcher sees. */
  invalidate(source: CanvasImageSource): void;
  /** Frees the cache, and gives the canvas back. This object goes on drawing, straight through. */
  dispose(): void;
}

function ignore(): void {}

/** The controls of a context that plans nothing. */
export function idleControls(real: Context): Controls {
  return {
    stats: noStats(),
    profile: undefined,
    flush: ignore,
    group(draw) {
      real.save();
      try {
        draw();
      } finally {
        real.restore();
      }
    },
    explain: () => explanation([], [], ["Nothing is planned: every call goes straight to the browser."]),
    prewarm: () => true,
    capture: () => Promise.reject(new Error("prebake: this context records nothing")),
    markStatic: ignore,
    invalidate: ignore,
    dispose: ignore,
  };
}
