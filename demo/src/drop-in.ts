// A library's program from the benchmark, plain on one side and through the drop-in on the other.

import { reportOf } from "bench/lanes/drop-in.js";
import { Lane } from "bench/lanes/lane.js";
import { Run } from "bench/timing/run.js";

import { choice, whileLocked } from "./controls.js";
import { element, messageOf } from "./dom.js";
import { SAMPLES, median, showSpeedup, showTime } from "./figures.js";

/** As in the benchmark, earlier frames count as cold. */
const FIRST_WARM_FRAME = 24;
/** Fits a program's canvas to its side, and leaves its pixels as they are. */
const FIT = "div, canvas { width: 100% !important; height: auto !important } body { background: white }";

const [program, overlay] = [choice("program"), element<HTMLInputElement>("overlay")];
let runs: [plain: Run, ours: Run] | undefined;
let drawing = Promise.resolve();

async function open(renderer: string, side: string): Promise<Run> {
  const lane = await Lane.open(renderer, program.value, element(`${side}-frame`), overlay.checked);
  lane.iframe.contentDocument?.head.append(Object.assign(document.createElement("style"), { textContent: FIT }));
  return new Run(renderer, lane);
}

async function restart(): Promise<void> {
  runs = undefined;
  await drawing;
  for (const id of ["plain-frame", "prebake-frame", "plain-time", "prebake-time", "speedup", "explanation"]) {
    element(id).replaceChildren();
  }
  runs = [await open("plain-canvas", "plain"), await open("wrapped-canvas", "prebake")];
}

function report({ lane }: Run): ReturnType<typeof reportOf> | undefined {
  return lane.contender.canvases().map(reportOf).find(({ fault }) => !fault);
}

function caption(ours: Run): string {
  const stats = report(ours)?.stats as { steppedAside?: unknown } | undefined;
  if (!stats) return "prebake has seen no draw.";
  if (overlay.checked) return "Green and cyan are copied, blue is drawn in memory, and red has not repeated. No ratio is given while the overlay adds work.";
  if (stats.steppedAside) return "Planning would not pay here, so prebake has stepped aside, and the browser gets each call.";
  return "prebake plans each frame.";
}

async function draw([plain, ours]: [Run, Run]): Promise<void> {
  // Whichever goes second finds the processor's caches warm.
  for (const run of plain.drawn % 2 ? [plain, ours] : [ours, plain]) {
    await run.step(true);
    for (const times of [run.totalMs, run.mainMs, run.betweenMs]) times.splice(0, times.length - SAMPLES);
  }
  showTime("plain-time", median(plain.totalMs));
  showTime("prebake-time", median(ours.totalMs));
  const isFair = ours.drawn > FIRST_WARM_FRAME && !overlay.checked;
  showSpeedup(isFair ? median(plain.totalMs.map((ms, frame) => ms / ours.totalMs[frame]!)) : undefined);
  element("statistics").textContent = caption(ours);
}

function stop(error: unknown): void {
  runs = undefined;
  showSpeedup(undefined);
  element("status").textContent = `The program has stopped. ${messageOf(error)}`;
}

function tick(): void {
  drawing = runs ? draw(runs).catch(stop) : Promise.resolve();
  void drawing.then(() => requestAnimationFrame(tick));
}

for (const control of [program, overlay]) control.addEventListener("change", () => whileLocked(restart));
element("explain").addEventListener("click", () => {
  element("explanation").textContent = (runs && report(runs[1])?.explanation) ?? "No frame has been drawn.";
});
await whileLocked(restart);
tick();
