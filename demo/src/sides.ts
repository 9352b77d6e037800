// The two sides of the page: an ordinary Canvas program, and prebake.

import { type Assets, context2d } from "bench/assets.js";
import { type Device, deviceOf } from "bench/device.js";
import { type Frame, HEIGHT, type Program, WIDTH } from "bench/frame.js";
import { plainCanvas } from "bench/rivals/plain-canvas.js";
import { Stage, type World } from "demo-wasm";
import { type Size, watchSize } from "prebake/frames";

import { SAMPLES, median } from "./figures.js";

/** A canvas that fills a frame on the page, and the time that it takes to draw. */
export abstract class Side {
  /** Whether its last frame was not drawn, for want of a context. */
  isLost = false;
  private times: number[] = [];
  private newSize?: Size | undefined;
  private known?: Device;
  private readonly unwatch: () => void;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.unwatch = watchSize(canvas, (size) => {
      const differs = size.width !== canvas.width || size.height !== canvas.height;
      this.newSize = differs && size.width > 0 && size.height > 0 ? size : undefined;
    });
  }

  /** What draws the canvas. Ask only once it has been drawn. */
  get device(): Device {
    return (this.known ??= deviceOf(this.canvas));
  }

  get medianMs(): number | undefined {
    return median(this.times);
  }

  forgetTimes(): void {
    this.times = [];
  }

  /** Draws the world's frame, timed as the benchmark does: from plain data to the last pixel. */
  draw(world: World): void | Promise<void> {
    if (this.newSize) this.resize(this.newSize);
    this.newSize = undefined;
    const { times } = this;
    const paint = this.prepare(world);
    const start = performance.now();
    const finished = (): void => {
      if (times.push(performance.now() - start) > SAMPLES) times.shift();
    };
    this.isLost = !paint();
    if (this.isLost) return this.forgetTimes();
    const pending = this.device.flush();
    return pending ? pending.then(finished) : finished();
  }

  close(): void {
    this.unwatch();
    this.canvas.remove();
    // A dropped canvas keeps its memory until the collector comes.
    this.canvas.width = 0;
  }

  protected abstract resize(size: Size): void;
  /** Does what is not timed, and returns what is. That says whether it drew. */
  protected abstract prepare(world: World): () => boolean;
}

export class PlainSide extends Side {
  private readonly ctx: CanvasRenderingContext2D;
  private readonly program: Program;

  constructor(assets: Assets) {
    super(newCanvas());
    this.ctx = context2d(this.canvas);
    this.program = plainCanvas(this.ctx, assets);
  }

  protected resize({ width, height }: Size): void {
    Object.assign(this.canvas, { width, height });
    this.ctx.scale(width / WIDTH, height / HEIGHT);
  }

  protected prepare(world: World): () => boolean {
    const frame = JSON.parse(world.frameJson()) as Frame;
    return () => {
      this.program(frame);
      return !this.ctx.isContextLost?.();
    };
  }
}

export class PrebakeSide extends Side {
  private constructor(
    canvas: HTMLCanvasElement,
    readonly backend: string,
    readonly stage: Stage,
  ) {
    super(canvas);
  }

  /** A canvas keeps its first kind of context, so each backend gets a new one. */
  static async open(backend: string): Promise<PrebakeSide> {
    const canvas = newCanvas();
    return new PrebakeSide(canvas, backend, await Stage.open(backend, canvas));
  }

  override close(): void {
    this.stage.free();
    super.close();
  }

  protected resize({ width, height }: Size): void {
    this.stage.resize(width, height);
  }

  protected prepare(world: World): () => boolean {
    return () => this.stage.draw(world);
  }
}

function newCanvas(): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
}
