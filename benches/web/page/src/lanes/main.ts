// The script of a lane's window. It loads only what its contender needs.

import { type Device, deviceOf, keepOnGpu } from "../device.js";
import { isProgram } from "../programs/catalog.js";
import type { Contender } from "./contender.js";
import { openProgram } from "./programs.js";
import { takeTimerMs, timeTimers } from "./timers.js";

/** What a lane's window offers the page around it. */
export interface Entry {
  open(renderer: string, scene: string): Promise<Contender>;
  deviceOf(canvas: HTMLCanvasElement): Device;
  takeTimerMs(): number;
}

const entry: Entry = {
  async open(renderer, scene) {
    // A twin does the very same work, so that all that parts the two is noise.
    const name = renderer.replace(/-twin$/, "");
    return isProgram(scene) ? openProgram(name, scene) : (await import("./simulated.js")).openSimulated(name, scene);
  },
  deviceOf,
  takeTimerMs,
};
timeTimers();
keepOnGpu();
Object.assign(globalThis, { entry });
