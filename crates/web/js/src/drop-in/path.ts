import { Step } from "../codes.js";
import { Numbers } from "../numbers.js";
import { type Context, Matrix } from "./state.js";

const TURN = 2 * Math.PI;
/** How many numbers follow the code of each step. */
const ARITY = [2, 2, 4, 6, 0, 8, 5, 4, 12, 6];

/** The current path, as the calls that built it. */
export class Path extends Numbers {
  /** The transform of the first step. */
  readonly first = new Matrix();
  private readonly latest = new Matrix();
  /** Whether all of it is under one transform, and its bounds can be worked out. */
  regular = true;
  /** The greatest of its numbers. */
  extent = 0;
  /** How much of it the real context holds, or -1 if that holds something else. */
  traced = -1;
  private lastStep = -1;

  clear(): void {
    this.length = this.extent = 0;
    this.regular = true;
    this.traced = this.lastStep = -1;
  }

  /** Begins a step whose numbers add up to `size`, unless one is not finite. */
  step(step: Step, matrix: Matrix, size: number): boolean {
    if (!(size < Infinity) || (step === Step.Close && this.length === 0)) return false;
    if (this.length === 0) {
      this.first.placeAs(matrix);
      this.latest.placeAs(matrix);
    } else if (step !== Step.Close && !this.latest.isPlacedAs(matrix)) {
      this.latest.placeAs(matrix);
      this.add(Step.Matrix);
      this.add4(matrix.a, matrix.b, matrix.c, matrix.d);
      this.add2(matrix.e, matrix.f);
      this.regular = false;
    }
    const { lastStep } = this;
    if (step === Step.ArcTo && lastStep !== Step.ArcTo && !(lastStep >= 0 && lastStep <= Step.Cubic))
      this.regular = false;
    if (size > this.extent) this.extent = size;
    this.add((this.lastStep = step));
    return true;
  }

  /** Whether it is a single step of this kind, closed or not. */
  isOnly(step: Step): boolean {
    const length = 1 + ARITY[step];
    return (
      this.data[0] === step &&
      (this.length === length || (this.length === length + 1 && this.lastStep === Step.Close))
    );
  }

  isCircle(): boolean {
    const { data } = this;
    if (!this.isOnly(Step.Ellipse) || data[3] !== data[4]) return false;
    return Math.abs(data[7] - data[6]) === TURN && (data[8] === 0) === data[7] > data[6];
  }
}

/** Makes the calls that `data` holds from `at` up to `end`. */
export function trace(context: Context, data: Float64Array, at: number, end: number): void {
  for (; at < end; at += 1 + ARITY[data[at]]) {
    const x = data[at + 1];
    const y = data[at + 2];
    switch (data[at] as Step) {
      case Step.Move:
        context.moveTo(x, y);
        break;
      case Step.Line:
        context.lineTo(x, y);
        break;
      case Step.Quad:
        context.quadraticCurveTo(x, y, data[at + 3], data[at + 4]);
        break;
      case Step.Cubic:
        context.bezierCurveTo(x, y, data[at + 3], data[at + 4], data[at + 5], data[at + 6]);
        break;
      case Step.Close:
        context.closePath();
        break;
      case Step.Ellipse:
        if (data[at + 3] === data[at + 4] && data[at + 5] === 0) {
          context.arc(x, y, data[at + 3], data[at + 6], data[at + 7], data[at + 8] === 1);
        } else {
          context.ellipse(
            x,
            y,
            data[at + 3],
            data[at + 4],
            data[at + 5],
            data[at + 6],
            data[at + 7],
            data[at + 8] === 1,
          );
        }
        break;
      case Step.ArcTo:
        context.arcTo(x, y, data[at + 3], data[at + 4], data[at + 5]);
        break;
      case Step.Rect:
        context.rect(x, y, data[at + 3], data[at + 4]);
        break;
      case Step.RoundRect:
        context.roundRect(x, y, data[at + 3], data[at + 4], corners(data, at + 5));
        break;
      case Step.Matrix:
        context.setTransform(x, y, data[at + 3], data[at + 4], data[at + 5], data[at + 6]);
    }
  }
}

function corners(data: Float64Array, at: number): DOMPointInit[] {
  return [0, 2, 4, 6].map((offset) => ({ x: data[at + offset], y: data[at + offset + 1] }));
}
