// Reading pixels back from a spare canvas, to learn what cannot be asked.

import { ownContext } from "../../spare.js";
import type { Box } from "../record/matrix.js";
import type { Context } from "../record/state.js";

let spare: Context | undefined;
/** Whether reads give what was drawn. A private window may falsify them. */
let isHonest: boolean | undefined;

export class Pixels {
  constructor(
    private readonly values: Uint32Array,
    private readonly width: number,
  ) {}

  get fingerprint(): number {
    const { values } = this;
    let hash = 0;
    for (let at = 0; at < values.length; at++)
      hash = (Math.imul(hash ^ values[at], 0x9e3779b1) + (hash >>> 15)) | 0;
    return hash;
  }

  /** The box around all that is not transparent, if anything is not. */
  get ink(): Box | undefined {
    const { values, width } = this;
    let [first, last] = [0, values.length - 1];
    while (first <= last && values[first] >>> 24 === 0) first++;
    if (first > last) return undefined;
    while (values[last] >>> 24 === 0) last--;
    const [top, bottom] = [Math.floor(first / width), Math.floor(last / width) + 1];
    let [left, right] = [width, 0];
    for (let row = top * width; row < bottom * width; row += width) {
      for (let x = 0; x < left; x++) if (values[row + x] >>> 24 !== 0) left = x;
      for (let x = width; x > right; x--) if (values[row + x - 1] >>> 24 !== 0) right = x;
    }
    return [left, top, right, bottom];
  }
}

/** The spare keeps its memory, so nothing larger is read whole. */
export function fitsSpare(width: number, height: number): boolean {
  return Math.max(width, height) <= 1024;
}

/** What `draw` leaves on a transparent canvas of this size, or nothing, if reads are falsified. */
export function readBack(
  width: number,
  height: number,
  draw: (context: Context) => void,
): Pixels | "tainted" | undefined {
  isHonest ??= (read(16, 16, (context) => context.fillRect(3, 5, 2, 4)) as Pixels).ink?.join() === "3,5,5,9";
  return isHonest ? read(width, height, draw) : undefined;
}

function read(width: number, height: number, draw: (context: Context) => void): Pixels | "tainted" {
  // Firefox is several times slower to draw on an OffscreenCanvas and read it.
  const context = (spare ??= ownContext(globalThis.document?.createElement("canvas"), {
    willReadFrequently: true,
  }));
  const { canvas } = context;
  if (canvas.width < width) canvas.width = Math.max(width, 256);
  if (canvas.height < height) canvas.height = Math.max(height, 256);
  context.clearRect(0, 0, width, height);
  context.save();
  try {
    draw(context);
    return new Pixels(new Uint32Array(context.getImageData(0, 0, width, height).data.buffer), width);
  } catch {
    // A picture from another origin has tainted it for good.
    [canvas.width, spare] = [0, undefined];
    return "tainted";
  } finally {
    context.restore();
  }
}
