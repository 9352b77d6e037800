// Ties the controls to the two sides.

import { context2d, loadAssets } from "bench/assets.js";
import { HEIGHT, WIDTH } from "bench/frame.js";
import init, { World, pictureNames } from "demo-wasm";
import { type Tick, createGovernor, createLoop } from "prebake/frames";

import * as benchmark from "./benchmark.js";
import { element, messageOf, note } from "./dom.js";
import * as reports from "./reports.js";
import { PlainSide, PrebakeSide, type Side } from "./sides.js";

/** Scenes are functions of a frame number, with so many frames to the millisecond. */
const SCENE_RATE = 0.06;
const SHOWER_MS = 6000;
const FIGURES_EVERY_MS = 250;
const FIGHTS = new Set(["duel", "effects", "royale", "meteors"]);

const query = new URLSearchParams(location.search);
const [scene, backend, strategy, view] = [select("scene"), select("backend"), select("strategy"), select("view")];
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

for (const control of [scene, strategy, view, overlay, uncapped]) control.addEventListener("change", configure);
backend.addEventListener("change", () => exclusively(changeBackend));
element("shower").addEventListener("click", () => (showerEndsMs = nowMs + SHOWER_MS));
element("run-profiler").addEventListener("click", () => exclusively(runProfiler));
element("run-benchmark").addEventListener("click", () => exclusively(runBenchmark));
await exclusively(changeBackend);

function select(id: string): HTMLSelectElement {
  const control = element<HTMLSelectElement>(id);
  const asked = query.get(id);
  if ([...control.options].some(({ value }) => value === asked)) control.value = asked as string;
  return control;
}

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

function time({ medianMs }: Side): string {
  return medianMs === undefined ? "" : `${medianMs.toFixed(1)} ms`;
}

function showFigures(): void {
  element("plain-time").textContent = time(plain);
  element("prebake-time").textContent = time(ours);
  const speedup = (plain.medianMs ?? 0) / (ours.medianMs ?? 0);
  element("speedup").textContent = speedup > 0 && speedup < Infinity ? `${speedup.toFixed(1)}× as fast` : "";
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

function enable(enabled: boolean): void {
  for (const controls of document.querySelectorAll("fieldset")) controls.disabled = !enabled;
}

/** Runs a job that needs the page to itself, and shows why if it fails. */
async function exclusively(job: () => Promise<void>): Promise<void> {
  loop.stop();
  enable(false);
  element("status").textContent = "";
  try {
    await job();
  } catch (error) {
    element("status").textContent = messageOf(error);
  }
  backend.value = ours.backend;
  configure();
  enable(true);
  loop.start();
}

async function changeBackend(): Promise<void> {
  if (backend.value === ours.backend) return;
  const next = await PrebakeSide.open(backend.value);
  ours.close();
  ours = next;
  element("prebake-frame").append(ours.canvas);
}

function reporter(id: string): (line: string) => void {
  return (line) => element(id).replaceChildren(note(line));
}

async function runProfiler(): Promise<void> {
  element("profile").replaceChildren(...(await reports.profile(ours, reporter("profile"))));
}

async function runBenchmark(): Promise<void> {
  const all = element<HTMLInputElement>("all-scenes").checked;
  const scenes = all ? [...scene.options].map(({ value }) => value) : [scene.value];
  const results = await benchmark.run(scenes, Number(query.get("frames") ?? 240), reporter("results"));
  element("results").replaceChildren(...benchmark.describe(results));
  element("results").querySelector("a")?.click();
}
