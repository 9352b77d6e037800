// The script of a lane's window. It loads only what its contender needs.

import { type Device, deviceOf, keepOnGpu } from "../device.js";
import { isProgram } from "../programs/catalog.js";
import type { Contender } from "./contender.js";
import { openProgram } from "./programs.js";
import { takeTimerMs, timeTimers } from "./timers.js";

/** What a lane's window offers the page around it. */
export interface Entry {
  open(renderer: string, scene: string, overlay: boolean): Promise<Contender>;
  deviceOf(canvas: HTMLCanvasElement): Device;
  takeTimerMs(): number;
}

const entry: Entry = {
  async open(renderer, scene, overlay) {
    // A twin does the very same work, so that all that parts the two is noise.
    const name = renderer.replace(/-twin$/, "");
    if (isProgram(scene)) return openProgram(name, scene, overlay);
    return (await import("./simulated.js")).openSimulated(name, scene);
  },
  deviceOf,
  takeTimerMs,
};
timeTimers();
keepOnGpu();
Object.assign(globalThis, { entry });
