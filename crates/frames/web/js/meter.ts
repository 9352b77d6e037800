import { load } from "./load.js";
import * as wasm from "./wasm.js";

/** What a meter shows of the last 30 seconds. Rates are frames counted over time passed. */
export interface Reading {
  /** Frames a second, in the last half second. */
  readonly current: number;
  /** In the worst half second. */
  readonly min: number;
  /** Over all of them. */
  readonly mean: number;
  /** In the best half second. */
  readonly max: number;
  /** The time between frames that 99 in 100 kept within. */
  readonly p99Ms: number;
}

export interface Meter {
  /** Counts a frame. A loop does this for its own meter. */
  frame(nowMs?: number): void;
  /** Leaves the time until the next frame out. */
  pause(): void;
  /** It is renewed twice a second. */
  readonly reading: Reading;
  /** The rate in each half second, oldest first. */
  readonly history: number[];
  /** Shows the meter over the top left corner of the page, or else appends it to `parent`. */
  show(parent?: Element): HTMLCanvasElement;
  hide(): void;
}

/** A meter for a frame loop of your own. */
export async function createMeter(): Promise<Meter> {
  await load();
  const meter = new wasm.Meter();
  let canvas: HTMLCanvasElement | undefined;

  function reading(): Reading {
    const [current = 0, min = 0, mean = 0, max = 0, p99Ms = 0] = meter.reading();
    return { current, min, mean, max, p99Ms };
  }

  function picture(): ImageData {
    return new ImageData(new Uint8ClampedArray(meter.panel().buffer), wasm.Meter.panelWidth());
  }

  function paint(): void {
    canvas?.getContext("2d")?.putImageData(picture(), 0, 0);
    canvas?.setAttribute("aria-label", `${Math.round(reading().current)} frames a second`);
  }

  function hide(): void {
    canvas?.remove();
    canvas = undefined;
  }

  return Object.freeze({
    frame(nowMs = performance.now()) {
      if (meter.frame(nowMs)) paint();
    },
    pause: () => meter.pause(),
    get reading() {
      return reading();
    },
    get history() {
      return [...meter.history()];
    },
    show(parent?: Element) {
      hide();
      const { width, height } = picture();
      // A canvas of its own lies over any backend, and never costs the frame a redraw.
      canvas = Object.assign(document.createElement("canvas"), { width, height, role: "img" });
      const corner = parent ? "" : "position: fixed; top: 8px; left: 8px; z-index: 2147483647";
      canvas.style.cssText = `width: ${width}px; height: ${height}px; image-rendering: pixelated;
        pointer-events: none; ${corner}`;
      paint();
      return (parent ?? document.body).appendChild(canvas);
    },
    hide,
  });
}
