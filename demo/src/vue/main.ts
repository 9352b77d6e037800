// A canvas that stays smooth beside a busy Vue interface.

import { createGovernor, createLoop } from "prebake/frames";
import { shallowRef } from "vue";

import { Engine } from "./engine.js";
import { mountPanel } from "./panel.js";

// The engine stays outside reactivity. Vue sees only snapshots, and only their outermost object.
export const engine = new Engine();
const shown = shallowRef(engine.snapshot());
mountPanel(document.querySelector("#panel")!, shown);

export const governor = await createGovernor(() => (shown.value = engine.snapshot()));

const canvas = document.querySelector("canvas")!;
const ctx = canvas.getContext("2d")!;
export const loop = await createLoop(
  ({ timeMs }) => {
    engine.attack();
    engine.draw(ctx, timeMs);
    governor.markChanged();
  },
  { canvas },
);
loop.meter.show();
