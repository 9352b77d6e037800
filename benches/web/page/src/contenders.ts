// Every renderer, behind one interface.

import { type Judge, Ours, frameJson } from "bench-wasm";

import { type Assets, context2d, fail } from "./assets.js";
import { type Frame, HEIGHT, type Program, WIDTH } from "./frame.js";
import { handTunedCanvas } from "./rivals/hand-tuned-canvas.js";
import { plainCanvas } from "./rivals/plain-canvas.js";

export interface Contender {
  canvas: HTMLCanvasElement;
  /** Simulates a frame and queues it. This is never timed. */
  simulate(frame: number): void;
  /** Draws the oldest frame in the queue. */
  draw(): void;
  /** Checks the picture of `frame`, which it drew last. */
  inspect(judge: Judge, frame: number): Promise<Inspection>;
  close(): void;
}

export interface Inspection {
  /** With straight alpha. */
  picture: Uint8Array;
  check: unknown;
  stats?: unknown;
}

function simulate(scene: string, frame: number): Frame {
  return JSON.parse(frameJson(scene, frame)) as Frame;
}

export function newCanvas(): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
}

export async function open(renderer: string, scene: string, assets: Assets): Promise<Contender> {
  const canvas = newCanvas();
  switch (renderer) {
    case "plain-canvas":
      return peer(canvas, scene, plainCanvas(context2d(canvas), assets));
    case "wrapped-canvas": {
      const ctx = await (await import("prebake")).wrap(canvas);
      const program = plainCanvas(ctx, assets);
      // It would flush by itself, but only after the timing of the frame.
      return peer(canvas, scene, (frame) => {
        program(frame);
        ctx.flush();
      });
    }
    case "hand-tuned-canvas":
      return peer(canvas, scene, handTunedCanvas(context2d(canvas), assets, simulate(scene, 0)));
    case "pixi": {
      const { pixi } = await import("./rivals/pixi.js");
      return peer(canvas, scene, ...(await pixi(canvas, assets, simulate(scene, 0))));
    }
    default:
      return ours(canvas, scene, renderer);
  }
}

function peer(canvas: HTMLCanvasElement, scene: string, program: Program, close = (): void => {}): Contender {
  const queue: Frame[] = [];
  return {
    canvas,
    simulate: (frame) => void queue.push(simulate(scene, frame)),
    draw: () => program(queue.shift() ?? fail("no frame was simulated")),
    async inspect(judge, frame) {
      // WebGL keeps its picture only until the task ends.
      if (!canvas.getContext("2d")) program(simulate(scene, frame));
      const copy = context2d(newCanvas());
      copy.drawImage(canvas, 0, 0);
      const picture = new Uint8Array(copy.getImageData(0, 0, WIDTH, HEIGHT).data.buffer);
      copy.canvas.width = 0;
      return { picture, check: JSON.parse(judge.peer(frame, picture)) };
    },
    close,
  };
}

async function ours(canvas: HTMLCanvasElement, scene: string, name: string): Promise<Contender> {
  const [backend = "", strategy = ""] = name.split("/");
  const renderer = await Ours.open(backend, strategy, canvas);
  return {
    canvas,
    simulate: (frame) => renderer.simulate(scene, frame),
    draw: () => renderer.draw(),
    async inspect(judge, frame) {
      const stats: unknown = JSON.parse(renderer.statsJson());
      const picture = await renderer.picture();
      let direct = picture;
      if (strategy !== "direct") {
        renderer.drawDirectly();
        direct = await renderer.picture();
      }
      return { picture, stats, check: JSON.parse(judge.ours(frame, backend, picture, direct)) };
    },
    close: () => renderer.free(),
  };
}
