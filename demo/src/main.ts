// Ties the controls to the two sides.

import { context2d, loadAssets } from "bench/assets.js";
import { HEIGHT, WIDTH } from "bench/frame.js";
import init, { World, pictureNames } from "demo-wasm";
import { type Tick, createGovernor, createLoop } from "prebake/frames";

import * as benchmark from "./benchmark.js";
import { choice, remember, whileLocked } from "./controls.js";
import { element, messageOf, note } from "./dom.js";
import { showSpeedup, showTime } from "./figures.js";
import { hasWebGl2, hasWebGpu } from "./interfaces.js";
import * as reports from "./reports.js";
import { PlainSide, PrebakeSide } from "./sides.js";

/** Scenes are functions of a frame number, with so many frames to the millisecond. */
const SCENE_RATE = 0.06;
const SHOWER_MS = 6000;
const FIGURES_EVERY_MS = 250;
const FIGHTS = new Set(["duel", "effects", "royale", "meteors"]);
const LOST = "The browser has taken a graphics context away. There is no figure until it is back.";

const query = new URLSearchParams(location.search);
const [scene, backend, strategy, view] = [choice("scene"), choice("backend"), choice("strategy"), choice("view")];
const [overlay, uncapped] = [element<HTMLInputElement>("overlay"), element<HTMLInputElement>("uncapped")];

await init();
const world = new World();
const plain = new PlainSide(await loadAssets(pictureNames()));
let ours = await PrebakeSide.open("canvas2d");
let frame = 0;
let nowMs = 0;
let showerEndsMs = 0;
let figuresDueMs = 0;
let shownCosts = "";

element("plain-frame").append(plain.canvas);
element("prebake-frame").append(ours.canvas);
const ground = new ImageData(new Uint8ClampedArray(world.ground().buffer), WIDTH);
for (const canvas of document.querySelectorAll<HTMLCanvasElement>("canvas.ground")) {
  context2d(Object.assign(canvas, { width: WIDTH, height: HEIGHT })).putImageData(ground, 0, 0);
}

const figures = await createGovernor(showFigures);
const loop = await createLoop(draw);
loop.meter.show(element("meter"));

for (const control of [scene, strategy, view, overlay, uncapped]) {
  control.addEventListener("change", () => {
    element("status").textContent = "";
    configure();
  });
}
backend.addEventListener("change", () => exclusively(changeBackend));
element("shower").addEventListener("click", () => (showerEndsMs = nowMs + SHOWER_MS));
element("run-profiler").addEventListener("click", () => exclusively(runProfiler));
element("run-benchmark").addEventListener("click", () => exclusively(runBenchmark));
await markMissingBackends();
await exclusively(changeBackend);

function draw({ deltaMs, timeMs }: Tick): unknown {
  nowMs = timeMs;
  // No frame is shown twice, which would cost prebake nothing.
  frame += Math.max(1, Math.round(deltaMs * SCENE_RATE));
  world.simulate(scene.value, frame, nowMs < showerEndsMs);
  if (view.value !== "prebake") plain.draw(world);
  const pending = view.value === "plain" ? undefined : ours.draw(world);
  if (nowMs >= figuresDueMs) {
    figuresDueMs = nowMs + FIGURES_EVERY_MS;
    figures.markChanged();
  }
  // With no display to hold it back, the loop would bury a GPU in frames.
  return uncapped.checked ? pending : undefined;
}

function showFigures(): void {
  showTime("plain-time", plain.medianMs);
  showTime("prebake-time", ours.medianMs);
  showSpeedup((plain.medianMs ?? 0) / (ours.medianMs ?? 0));
  const status = element("status");
  if (plain.isLost || ours.isLost) status.textContent = LOST;
  else if (status.textContent === LOST) status.textContent = "";
  element("statistics").textContent = reports.statistics(ours);
  element("adapter").textContent = ours.medianMs === undefined ? "" : (ours.device.gpu ?? ours.backend);
  const costs = ours.stage.costsJson();
  if (costs !== shownCosts) element("costs").replaceChildren(...reports.costs((shownCosts = costs)));
}

function configure(): void {
  ours.stage.configure(strategy.value, overlay.checked);
  loop.cap = uncapped.checked ? Infinity : 80;
  const fight = FIGHTS.has(scene.value);
  Object.assign(document.body.dataset, { view: view.value, fight, overlay: overlay.checked });
  element<HTMLButtonElement>("shower").disabled = !fight || scene.value === "meteors";
  element<HTMLButtonElement>("run-profiler").disabled = view.value === "plain";
  plain.forgetTimes();
  ours.forgetTimes();
  showFigures();
}

/** Runs a job that needs the page to itself. */
async function exclusively(job: () => Promise<void>): Promise<void> {
  loop.stop();
  await whileLocked(job);
  configure();
  loop.start();
}

/** The arrow keys pass over an option that is disabled. */
async function markMissingBackends(): Promise<void> {
  for (const [value, isThere] of [["wgpu-webgpu", hasWebGpu], ["wgpu-webgl2", hasWebGl2]] as const) {
    const option = [...backend.options].find((each) => each.value === value);
    if (option && !(await isThere())) Object.assign(option, { disabled: true, label: `${option.text} (not here)` });
  }
}

async function changeBackend(): Promise<void> {
  if (backend.value === ours.backend) return;
  const name = backend.selectedOptions[0]?.text;
  try {
    const next = await PrebakeSide.open(backend.value);
    ours.close();
    ours = next;
    element("prebake-frame").append(ours.canvas);
  } catch (cause) {
    backend.value = ours.backend;
    remember(backend);
    throw new Error(`${name} cannot start in this browser, so the backend is as it was (${messageOf(cause)}).`, { cause });
  }
}

function reporter(id: string): (line: string) => void {
  return (line) => element(id).replaceChildren(note(line));
}

async function runProfiler(): Promise<void> {
  const subject = `${scene.value} on ${backend.selectedOptions[0]?.text}, ${strategy.value}`;
  element("profile").replaceChildren(...(await reports.profile(ours, subject, reporter("profile"))));
}

async function runBenchmark(): Promise<void> {
  const all = element<HTMLInputElement>("all-scenes").checked;
  const scenes = all ? [...scene.options].map(({ value }) => value) : [scene.value];
  const [cancel, run, say] = [element("cancel-benchmark"), new AbortController(), reporter("results")];
  cancel.addEventListener("click", () => run.abort(new Error("It was cancelled.")), { signal: run.signal });
  cancel.hidden = false;
  cancel.focus();
  try {
    const results = await benchmark.run(scenes, Number(query.get("frames") ?? 240), say, run.signal);
    element("results").replaceChildren(...benchmark.describe(results));
    element("results").querySelector("a")?.click();
  } catch (error) {
    say(`The benchmark has no results, and nothing was saved. ${messageOf(error)}`);
  }
  run.abort();
  cancel.blur();
  cancel.hidden = true;
}
