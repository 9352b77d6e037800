// A canvas beside a busy Vue interface, under each way of refreshing it.

import { createLoop } from "prebake/frames";
import { shallowRef } from "vue";

import { choice } from "../controls.js";
import { element } from "../dom.js";
import { Engine } from "./engine.js";
import { mountPanel } from "./panel.js";
import { POLICIES } from "./policies.js";

const FIGURES_EVERY_MS = 1000;

// The engine stays outside reactivity. Vue sees only snapshots, and only their outermost object.
export const engine = new Engine();
const shown = shallowRef(engine.snapshot());
mountPanel(element("panel"), shown);

const menu = choice("policy");
let counted = { sinceMs: performance.now(), frames: 0, refreshes: 0 };
let policy = await start();

function start(): ReturnType<(typeof POLICIES)[string]> {
  counted = { sinceMs: performance.now(), frames: 0, refreshes: 0 };
  return POLICIES[menu.value]!(() => {
    shown.value = engine.snapshot();
    counted.refreshes++;
  });
}

function countFrame(): void {
  const [now, { sinceMs, refreshes }, frames] = [performance.now(), counted, ++counted.frames];
  if (now - sinceMs < FIGURES_EVERY_MS) return;
  const rate = (count: number): string => ((count * 1e3) / (now - sinceMs)).toFixed(0);
  element(menu.value).textContent = `${rate(frames)} frames and ${rate(refreshes)} refreshes a second`;
  counted = { sinceMs: now, frames: 0, refreshes: 0 };
}

menu.addEventListener("change", async () => {
  const next = await start();
  policy.stop();
  policy = next;
});

const canvas = element<HTMLCanvasElement>("fight");
const ctx = canvas.getContext("2d")!;
export const loop = await createLoop(
  ({ timeMs }) => {
    engine.attack();
    engine.draw(ctx, timeMs);
    policy.changed();
    countFrame();
  },
  { canvas },
);
loop.meter.show(element("meter"));
element("status").textContent = "";
