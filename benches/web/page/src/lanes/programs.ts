// The contenders on the scenes that are whole Canvas programs.

import { context2d, fail, loadFont, newCanvas } from "../assets.js";
import { pixelsOf } from "../device.js";
import { LIBRARIES, SCRIPTS } from "../programs/catalog.js";
import type { Library, Script, Simulate } from "../programs/program.js";
import { holdAnimationFrames } from "./animation-frames.js";
import type { Contender } from "./contender.js";
import { reportOf } from "./drop-in.js";

interface Started {
  canvases(): HTMLCanvasElement[];
  simulate: Simulate;
}

export async function openProgram(renderer: string, scene: string, overlay: boolean): Promise<Contender> {
  await loadFont();
  const [script, library] = [SCRIPTS[scene], LIBRARIES[scene]];
  if (!script && renderer === "wrapped-canvas") await (await import("prebake")).install({ overlay });
  const { canvases, simulate } = await (script ? startScript(renderer, script) : startLibrary(library!));
  const queue: ReturnType<Simulate>[] = [];
  return {
    canvases,
    simulate: (frame) => void queue.push(simulate(frame)),
    draw: () => (queue.shift() ?? fail("no frame was simulated"))(),
    async inspect() {
      // Where the GPU's work is switched off, all are blank, and only the drop-in knows which was drawn on.
      const chosen = canvases().find(isPainted) ?? canvases().find((each) => !reportOf(each).fault) ?? canvases()[0];
      const canvas = chosen ?? fail("the program has no canvas");
      const report = renderer === "wrapped-canvas" ? reportOf(canvas) : {};
      return { ...report, picture: pixelsOf(canvas) ?? fail("the program's canvas is not a 2D one") };
    },
  };
}

/** A library may keep blank layers above the one that it draws on. */
function isPainted(canvas: HTMLCanvasElement): boolean {
  return pixelsOf(canvas)?.data.some(Boolean) ?? false;
}

async function startScript(renderer: string, load: () => Promise<{ default: () => Promise<Script> }>): Promise<Started> {
  // Its art is painted before anything is wrapped.
  const script = await (await load()).default();
  const canvas = newCanvas(script.width, script.height);
  const ctx = renderer === "wrapped-canvas" ? await (await import("prebake")).wrap(canvas) : context2d(canvas);
  const start = renderer === "hand-tuned-canvas" ? (script.byHand ?? fail("it has no such rival")) : script.plain;
  return { canvases: () => [canvas], simulate: start(ctx) };
}

async function startLibrary(load: () => Promise<{ default: Library }>): Promise<Started> {
  const runAnimationFrame = holdAnimationFrames();
  const container = document.body.appendChild(document.createElement("div"));
  const simulate = await (await load()).default(container);
  return {
    canvases: () => [...container.querySelectorAll("canvas")],
    simulate(frame) {
      const draw = simulate(frame);
      return () => {
        const pending = draw();
        runAnimationFrame();
        return pending;
      };
    },
  };
}
