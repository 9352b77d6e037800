// Measures the scenes and renderers that the address names, and posts the samples.

import init, { Judge, pictureNames } from "bench-wasm";
import { finish, progress, save } from "harness";

import { fail, loadAssets } from "./assets.js";
import { open } from "./contenders.js";
import { WIDTH } from "./frame.js";
import { Run, frameByFrame, underFrameLoop } from "./timing.js";

const query = new URLSearchParams(location.search);
const setting = (name: string): string => query.get(name) ?? fail(`the address has no ${name}`);
const effort = { frames: Number(setting("frames")), budgetMs: Number(setting("budget")) };
const slowdown = Number(setting("slowdown"));

await init();
const assets = await loadAssets(pictureNames());
const samples: unknown[] = [];

for (const scene of setting("scenes").split(",")) {
  const runs: Run[] = [];
  for (const renderer of setting("renderers").split(",")) {
    runs.push(new Run(renderer, await open(renderer, scene, assets)));
  }
  await (slowdown > 1 ? underFrameLoop(scene, runs, effort, slowdown) : frameByFrame(scene, runs, effort));

  const judge = new Judge(scene);
  for (const { renderer, contender, drawn, device, totalMs, mainMs } of runs) {
    await progress(`${scene}: checking ${renderer}`);
    const { picture, check, stats } = await contender.inspect(judge, drawn - 1);
    const name = `${scene}-${renderer.replace("/", "-")}.png`;
    await save(name, new ImageData(new Uint8ClampedArray(picture), WIDTH));
    const gpu = device?.gpu;
    samples.push({ scene, renderer, total_ms: totalMs, main_ms: gpu ? mainMs : [], gpu, check, stats, picture: name });
    contender.close();
    // A dropped canvas keeps its memory until the collector comes.
    contender.canvas.width = 0;
  }
  judge.free();
}
await finish(samples);
