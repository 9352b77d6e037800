// Measures the scenes and renderers that the address names, and posts the samples.

import { finish, progress, save } from "harness";

import { context2d, fail, newCanvas } from "./assets.js";
import { type Referee, againstPlain, againstSkia } from "./judging/referee.js";
import { Lane } from "./lanes/lane.js";
import { isProgram } from "./programs/catalog.js";
import { underFrameLoop } from "./timing/frame-loop.js";
import { Run } from "./timing/run.js";
import { frameByFrame } from "./timing/turns.js";

const query = new URLSearchParams(location.search);
const setting = (name: string): string => query.get(name) ?? fail(`the address has no ${name}`);
const effort = { frames: Number(setting("frames")), budgetMs: Number(setting("budget")) };
const slowdown = Number(setting("slowdown"));
/** Where the GPU's own work is switched off, there is no picture to check. */
const isBlank = query.get("blank") === "true";

/** Checks and saves what a run drew last. */
async function sample(scene: string, run: Run, referee: Referee | undefined): Promise<unknown> {
  const { renderer, lane, drawn, devices, totalMs, mainMs, betweenMs } = run;
  await progress(`${scene}: checking ${renderer}`);
  const inspection = await lane.contender.inspect(drawn - 1);
  const { picture, stats, explanation, fault } = inspection;
  const name = `${scene}-${renderer.replace("/", "-")}`;
  if (referee) await save(`${name}.png`, new ImageData(new Uint8ClampedArray(picture.data), picture.width));
  if (explanation !== undefined) await save(`${name}.txt`, `${explanation}\n`);
  const gpu = devices?.[0]?.gpu;
  const check = referee?.check(drawn - 1, inspection) ?? (fault ? { faults: [] as string[] } : undefined);
  if (fault) check?.faults.push(fault);
  const file = referee && `${name}.png`;
  const times = { total_ms: totalMs, main_ms: gpu ? mainMs : [], between_ms: betweenMs };
  return { scene, renderer, ...times, gpu, check, stats, picture: file };
}

// A browser takes a tenth of a second to start its GPU, which would fall on whichever lane came first.
const starter = context2d(newCanvas(256, 256));
starter.fillRect(0, 0, 1, 1);
starter.getImageData(0, 0, 1, 1);

const samples: unknown[] = [];
for (const scene of setting("scenes").split(",")) {
  const runs: Run[] = [];
  for (const renderer of setting("renderers").split(",")) {
    runs.push(new Run(renderer, await Lane.open(renderer, scene)));
  }
  await (slowdown > 1 ? underFrameLoop(scene, runs, effort, slowdown) : frameByFrame(scene, runs, effort));

  const referee = isBlank ? undefined : await (isProgram(scene) ? againstPlain(scene, runs) : againstSkia(scene));
  for (const run of runs) {
    samples.push(await sample(scene, run, referee));
    run.lane.close();
  }
  referee?.close();
}
await finish(samples);
