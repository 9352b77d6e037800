// The contenders on the scenes that `benches/scenes` simulates.

import init, { Ours, frameJson, pictureNames } from "bench-wasm";

import { context2d, fail, loadAssets, newCanvas } from "../assets.js";
import { pixelsOf } from "../device.js";
import { type Frame, HEIGHT, type Program, WIDTH } from "../frame.js";
import { handTunedCanvas } from "../rivals/hand-tuned-canvas.js";
import { plainCanvas } from "../rivals/plain-canvas.js";
import type { Contender } from "./contender.js";
import { reportOf } from "./drop-in.js";

function simulate(scene: string, frame: number): Frame {
  return JSON.parse(frameJson(scene, frame)) as Frame;
}

export async function openSimulated(renderer: string, scene: string): Promise<Contender> {
  await init();
  const canvas = newCanvas(WIDTH, HEIGHT);
  if (renderer.includes("/")) return ours(canvas, scene, renderer);

  const assets = await loadAssets(pictureNames());
  switch (renderer) {
    case "plain-canvas":
      return peer(canvas, scene, plainCanvas(context2d(canvas), assets));
    case "wrapped-canvas": {
      const ctx = await (await import("prebake")).wrap(canvas);
      const contender = peer(canvas, scene, plainCanvas(ctx, assets));
      return { ...contender, inspect: async (frame) => ({ ...reportOf(canvas), ...(await contender.inspect(frame)) }) };
    }
    case "hand-tuned-canvas":
      return peer(canvas, scene, handTunedCanvas(context2d(canvas), assets, simulate(scene, 0)));
    case "pixi": {
      const { pixi } = await import("../rivals/pixi.js");
      return peer(canvas, scene, ...(await pixi(canvas, assets, simulate(scene, 0))));
    }
    default:
      return fail(`no renderer is called ${renderer}`);
  }
}

function peer(canvas: HTMLCanvasElement, scene: string, program: Program, close?: () => void): Contender {
  const queue: Frame[] = [];

  /** WebGL keeps its picture only until the task ends. */
  function redrawn(frame: number): ImageData {
    program(simulate(scene, frame));
    const copy = context2d(newCanvas(WIDTH, HEIGHT));
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, WIDTH, HEIGHT);
  }

  return {
    canvases: () => [canvas],
    simulate: (frame) => void queue.push(simulate(scene, frame)),
    draw: () => program(queue.shift() ?? fail("no frame was simulated")),
    inspect: async (frame) => ({ picture: pixelsOf(canvas) ?? redrawn(frame) }),
    close,
  };
}

async function ours(canvas: HTMLCanvasElement, scene: string, name: string): Promise<Contender> {
  const [backend = "", strategy = ""] = name.split("/");
  const renderer = await Ours.open(backend, strategy, canvas);
  return {
    canvases: () => [canvas],
    simulate: (frame) => renderer.simulate(scene, frame),
    draw: () => renderer.draw(),
    async inspect() {
      const stats: unknown = JSON.parse(renderer.statsJson());
      const bytes = await renderer.picture();
      let direct = bytes;
      if (strategy !== "direct") {
        renderer.drawDirectly();
        direct = await renderer.picture();
      }
      return { picture: new ImageData(new Uint8ClampedArray(bytes), WIDTH), ours: { backend, direct }, stats };
    },
    close: () => renderer.free(),
  };
}
