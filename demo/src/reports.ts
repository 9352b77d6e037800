// What prebake says of itself: its statistics, its costs and its profile.

import { count, note, table } from "./dom.js";
import type { PrebakeSide } from "./sides.js";

const PROFILE_BUDGET_MS = 3000;
/** How long the profiler may keep the page from responding. */
const SLICE_MS = 50;

const OPERATIONS = {
  copy: "aligned copy",
  scaled: "scaled sprite",
  mirrored: "mirrored sprite",
  rotated: "rotated sprite",
  rect: "rectangle",
  circle: "circle",
  path: "path",
  layer: "layer",
  upload: "upload",
  bake: "bake",
};

type Stats = Record<"culled" | "baked" | "copied" | "direct" | "unchanged" | "calls" | "cache_bytes", number>;

interface Costs {
  costs: Record<string, { per_call: number; per_pixel: number }>;
  name: string | null;
}

interface Profile {
  frame_ms: number;
  rounds: number;
  tags: { tag: string; ms: number; share: number; uncertainty: number }[];
  census: { kind: string; count: number; pixels: number }[];
  rebaked: boolean;
}

export function statistics({ stage }: PrebakeSide): string {
  const stats = JSON.parse(stage.statsJson()) as Stats;
  const names = ["copied", "direct", "unchanged", "culled"] as const;
  const counts = names.map((name) => `${count(stats[name])} ${name}`);
  return `${counts.join(", ")}; ${(stats.cache_bytes / 1e6).toFixed(1)} MB cached`;
}

export function costs(json: string): Node[] {
  const { costs: prices, name } = JSON.parse(json) as Costs;
  const rows = Object.entries(OPERATIONS).map(([key, label]) => {
    const { per_call: perCall = 0, per_pixel: perPixel = 0 } = prices[key] ?? {};
    return [label, (perCall / 1e3).toFixed(2), perPixel.toFixed(2)];
  });
  return [
    note(name ? `Built in, as “${name}”.` : "Measured in this browser."),
    table(["operation", "µs a call", "ns a pixel"], rows),
  ];
}

/** Profiles the frame that `side` drew last, which is of `subject`. */
export async function profile(side: PrebakeSide, subject: string, say: (line: string) => void): Promise<Node[]> {
  const frozen = side.stage.freeze(PROFILE_BUDGET_MS);
  try {
    for (let rested = performance.now(); frozen.redraw(side.stage); ) {
      await side.device.flush();
      const progress = frozen.finished();
      if (performance.now() - rested < SLICE_MS) continue;
      say(`Redrawing the frozen frame: ${Math.round(progress * 100)}%`);
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    return describe(subject, JSON.parse(frozen.profileJson()) as Profile);
  } finally {
    frozen.free();
  }
}

function describe(subject: string, { frame_ms: frameMs, rounds, tags, census, rebaked }: Profile): Node[] {
  const shares = tags.map(({ tag, share, uncertainty }) => {
    const bar = Object.assign(document.createElement("progress"), { value: Math.max(share, 0) });
    return [tag, bar, `${(share * 100).toFixed(1)}%`, `±${(uncertainty * 100).toFixed(1)}`];
  });
  const kinds = census.map((row) => [row.kind.replace("-", " "), count(row.count), count(row.pixels)]);
  const caveat = rebaked ? " A tag lies inside a bake, so all that repays it was baked first." : "";
  return [
    note(`A frame of ${subject} took ${frameMs.toFixed(2)} ms, over ${rounds} rounds.${caveat}`),
    tags.length ? table(["tag", "", "share", ""], shares) : note("It has no tags, so there is nothing to leave out."),
    table(["kind", "count", "pixels"], kinds),
  ];
}
