// Runs the benchmark's own page in a frame, and turns its samples into the rows of `results.json`.

import { messageOf, note, table } from "./dom.js";
import { hasWebGl2, hasWebGpu } from "./interfaces.js";
import type { Message } from "./stand-in.js";

const SOFTWARE_GPU = /software|swiftshader|llvmpipe|basic render/i;

/** Renderers that take turns. Each heat has a page of its own, so that one can fail alone. */
const HEATS: [renderers: string[], possible: () => Promise<boolean>][] = [
  [["canvas2d/auto", "canvas2d/direct", "skia/auto", "plain-canvas", "hand-tuned-canvas"], async () => true],
  [["wgpu-webgl2/auto", "pixi"], hasWebGl2],
  [["wgpu-webgpu/auto"], hasWebGpu],
];

interface Sample {
  scene: string;
  renderer: string;
  total_ms: number[];
  main_ms: number[];
  gpu?: string;
  check: { faults: string[] };
}

export interface Row {
  scene: string;
  platform: string;
  renderer: string;
  median_ms: number;
  p99_ms: number;
  first_ms: number;
  frames: number;
  check: Sample["check"];
  adapter?: string;
  software_gpu?: boolean;
  main_thread_ms?: number;
}

export interface Results {
  rows: Row[];
  /** The renderers that were not measured, and why. */
  missing: string[];
}

type Say = (line: string) => void;

/** It fails if it is cancelled, or if nothing could be measured. */
export async function run(scenes: string[], frames: number, say: Say, cancelled: AbortSignal): Promise<Results> {
  const results: Results = { rows: [], missing: [] };
  for (const [renderers, possible] of HEATS) {
    try {
      if (!(await possible())) throw new Error("this browser has no such interface");
      const query = { scenes: `${scenes}`, renderers: `${renderers}`, frames: `${frames}`, budget: "1000", slowdown: "1" };
      results.rows.push(...(await heat(new URLSearchParams(query), say, cancelled)).map(row));
    } catch (error) {
      cancelled.throwIfAborted();
      results.missing.push(`${renderers.join(", ")}: ${messageOf(error)}.`);
    }
  }
  if (results.rows.length === 0) throw new Error(results.missing[0]);
  results.rows.sort((a, b) => scenes.indexOf(a.scene) - scenes.indexOf(b.scene));
  return results;
}

async function heat(query: URLSearchParams, say: Say, cancelled: AbortSignal): Promise<Sample[]> {
  cancelled.throwIfAborted();
  const frame = Object.assign(document.createElement("iframe"), { src: `bench/index.html?${query}`, title: "Benchmark" });
  const ended = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      const listener = ({ source, data }: MessageEvent<Message>): void => {
        if (source !== frame.contentWindow) return;
        if ("progress" in data) say(data.progress);
        else if ("error" in data) reject(new Error(data.error));
        else resolve(data.result as Sample[]);
      };
      addEventListener("message", listener, { signal: ended.signal });
      cancelled.addEventListener("abort", () => reject(cancelled.reason), { signal: ended.signal });
      frame.addEventListener("load", () => {
        // A page that is missing, or lacks a script, would never send a message.
        if (!frame.contentDocument?.documentElement.dataset["reporting"]) reject(new Error("its page did not load"));
      });
      document.body.append(frame);
    });
  } finally {
    ended.abort();
    frame.remove();
  }
}

function row({ scene, renderer, total_ms: [first = NaN, ...later], main_ms: main, gpu, check }: Sample): Row {
  const onGpu = gpu !== undefined && {
    adapter: gpu,
    software_gpu: SOFTWARE_GPU.test(gpu),
    main_thread_ms: percentile(main.slice(1), 0.5),
  };
  return {
    scene,
    platform: navigator.userAgent,
    renderer,
    median_ms: percentile(later, 0.5),
    p99_ms: percentile(later, 0.99),
    first_ms: first,
    frames: later.length + 1,
    check,
    ...onGpu,
  };
}

function percentile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * fraction) - 1] ?? NaN;
}

export function describe({ rows, missing }: Results): Node[] {
  const cells = rows.map((each) => [
    each.scene,
    `${each.renderer}${each.software_gpu ? " (software GPU)" : ""}${each.check.faults.length ? " (wrong picture)" : ""}`,
    each.median_ms.toFixed(2),
    each.p99_ms.toFixed(2),
  ]);
  const blob = new Blob([JSON.stringify(rows, null, 2)], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: "results.json",
    textContent: "Save results.json again",
  });
  return [link, table(["scene", "renderer", "median ms", "p99 ms"], cells), ...missing.map(note)];
}
