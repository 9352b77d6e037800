import { load, requireFunction } from "./load.js";
import { Experiment } from "./wasm.js";

/** How long the profiler may keep the page from responding. */
const SLICE_MS = 50;

export interface ProfileOptions {
  /** How long to spend redrawing, 2000 by default. Each tag is timed 7 to 400 times. */
  budgetMs?: number;
  /** Is told how far it has come, from 0 to 1. */
  onProgress?: (progress: number) => void;
  signal?: AbortSignal;
}

/** What leaving one tag out saves. */
export interface TagShare {
  readonly tag: string;
  /** The time saved. Noise can take it below 0. */
  readonly ms: number;
  /** That time, as a fraction of the frame's. */
  readonly share: number;
  /** Half the width of the share's 95% confidence interval. */
  readonly uncertainty: number;
}

export interface Profile {
  /** The time to redraw the whole frame. */
  readonly frameMs: number;
  /** How many times each tag was timed. */
  readonly rounds: number;
  /** Dearest first. */
  readonly tags: TagShare[];
}

/**
 * Finds each tag's share of a frame, by having `redraw` draw it many times with one left out, or
 * none. Stop the loop first.
 *
 * `redraw` must return, or resolve, only once the pixels are there. A canvas merely takes notes
 * until it is read, so end with `ctx.getImageData(0, 0, 1, 1)`.
 */
export async function profile(
  tags: readonly string[],
  redraw: (leftOut: string | undefined) => unknown,
  { budgetMs = 2000, onProgress, signal }: ProfileOptions = {},
): Promise<Profile> {
  requireFunction(redraw, "redraw");
  if (!Array.isArray(tags)) throw new TypeError("tags must be an array");
  await load();
  const experiment = new Experiment(tags.length, budgetMs);
  for (let rested = performance.now(); experiment.progress() < 1; ) {
    signal?.throwIfAborted();
    const part = experiment.leftOut();
    const start = performance.now();
    await redraw(part === undefined ? undefined : tags[part]);
    experiment.record(performance.now() - start);
    if (start - rested > SLICE_MS) {
      onProgress?.(experiment.progress());
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
  }
  await redraw(undefined);

  const [frameMs = 0, rounds = 0, ...fields] = experiment.findings();
  const shares = tags.map((_, rank) => {
    const [part = 0, ms = 0, share = 0, uncertainty = 0] = fields.slice(rank * 4, rank * 4 + 4);
    return { tag: tags[part] as string, ms, share, uncertainty };
  });
  return { frameMs, rounds, tags: shares };
}
