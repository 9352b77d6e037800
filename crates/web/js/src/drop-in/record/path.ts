import { Numbers } from "../../numbers.js";
import { PositionAt, RectAt, Step } from "../../wasm/layout.js";
import { freshId } from "../watch/watch.js";
import { type Box, Matrix } from "./matrix.js";

const { abs } = Math;

export type Radius = number | DOMPointInit;

/** For a number that must be finite, and adds nothing to a step's size. */
function sizeless(value: number): number {
  return Number.isFinite(+value) ? 0 : NaN;
}

/** A path, as the calls that built it. Each takes the transform that it was made under. */
export class Path extends Numbers {
  /** The transform of the first step. */
  readonly first = new Matrix();
  private readonly latest = new Matrix();
  /** With its length, this tells one path from another. */
  serial = freshId();
  /** Whether all of it is under one transform. */
  uniform = true;
  hasArcTo = false;
  /** Whether each `arcTo` starts from a point that is known. */
  bounded = true;
  /** The greatest of its numbers. */
  extent = 0;
  private lastStep = -1;
  wasClosedEmpty = false;

  clear(): void {
    this.length = this.extent = 0;
    this.uniform = this.bounded = true;
    this.hasArcTo = this.wasClosedEmpty = false;
    this.lastStep = -1;
    this.serial = freshId();
  }

  clone(): Path {
    const copy = new Path(this.data.slice(0, this.length));
    copy.first.placeAs(this.first);
    copy.latest.placeAs(this.latest);
    const { length, uniform, hasArcTo, bounded, extent, lastStep, wasClosedEmpty } = this;
    return Object.assign(copy, { length, uniform, hasArcTo, bounded, extent, lastStep, wasClosedEmpty });
  }

  /** Where the anchor is. An arc that follows a move is anchored by its centre, as a disc is. */
  get anchorAt(): number {
    const second = 1 + PositionAt.End;
    const { data, length } = this;
    return length > second && data[0] === Step.Move && data[second] === Step.Ellipse ? second + 1 : 1;
  }

  /** Where it lands, if it is one upright rectangle, closed or not. */
  get box(): Box | undefined {
    const { data, length } = this;
    if (data[0] !== Step.Rect || length === 0 || length > 1 + RectAt.End + 1) return undefined;
    const [x, y] = [data[1 + RectAt.X], data[1 + RectAt.Y]];
    return this.first.box(x, y, data[1 + RectAt.Width], data[1 + RectAt.Height]);
  }

  closePath(matrix: Matrix): void {
    if (this.length > 0) return void this.step(Step.Close, matrix, 0);
    this.first.placeAs(matrix);
    this.wasClosedEmpty = true;
  }

  moveTo(matrix: Matrix, x: number, y: number): void {
    if (this.step(Step.Move, matrix, abs(x) + abs(y))) this.add2(x, y);
  }

  lineTo(matrix: Matrix, x: number, y: number): void {
    if (this.step(Step.Line, matrix, abs(x) + abs(y))) this.add2(x, y);
  }

  quadraticCurveTo(matrix: Matrix, ax: number, ay: number, x: number, y: number): void {
    if (this.step(Step.Quad, matrix, abs(ax) + abs(ay) + abs(x) + abs(y))) this.add4(ax, ay, x, y);
  }

  bezierCurveTo(matrix: Matrix, ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    if (!this.step(Step.Cubic, matrix, abs(ax) + abs(ay) + abs(bx) + abs(by) + abs(x) + abs(y))) return;
    this.add4(ax, ay, bx, by);
    this.add2(x, y);
  }

  arcTo(matrix: Matrix, ax: number, ay: number, x: number, y: number, radius: number): void {
    const { lastStep } = this;
    // In Firefox, that gives it a point to start from.
    if (this.length === 0 && this.wasClosedEmpty && Number.isFinite(+ax + +ay + +x + +y + +radius))
      this.step(Step.Close, this.first, 0);
    if (!this.step(Step.ArcTo, matrix, abs(ax) + abs(ay) + abs(x) + abs(y) + abs(radius))) return;
    // It starts from the current point, which browsers put in different places in these cases.
    if (lastStep < 0 || lastStep === Step.Close || lastStep >= Step.Rect) this.bounded = false;
    this.hasArcTo = true;
    this.add4(ax, ay, x, y);
    this.add(radius);
  }

  arc(
    matrix: Matrix,
    x: number,
    y: number,
    radius: number,
    start: number,
    end: number,
    backwards?: boolean,
  ): void {
    this.ellipse(matrix, x, y, radius, radius, 0, start, end, backwards);
  }

  ellipse(
    matrix: Matrix,
    x: number,
    y: number,
    rx: number,
    ry: number,
    angle: number,
    start: number,
    end: number,
    backwards?: boolean,
  ): void {
    const size = abs(x) + abs(y) + abs(rx) + abs(ry) + sizeless(angle) + sizeless(start) + sizeless(end);
    if (!this.step(Step.Ellipse, matrix, size)) return;
    this.add4(x, y, rx, ry);
    this.add4(angle, start, end, backwards ? 1 : 0);
  }

  rect(matrix: Matrix, x: number, y: number, width: number, height: number): void {
    if (this.step(Step.Rect, matrix, abs(x) + abs(y) + abs(width) + abs(height)))
      this.add4(x, y, width, height);
  }

  /** Says whether the radii were valid. */
  roundRect(matrix: Matrix, x: number, y: number, width: number, height: number, radii: Radius[]): boolean {
    const corners: number[] = [];
    for (const radius of radii) {
      if (typeof radius === "object") corners.push(+(radius?.x ?? 0), +(radius?.y ?? 0));
      else corners.push(+radius, +radius);
    }
    if (radii.length < 1 || radii.length > 4 || corners.some((radius) => radius < 0)) return false;
    const size = corners.reduce(
      (sum, each) => sum + sizeless(each),
      abs(x) + abs(y) + abs(width) + abs(height),
    );
    if (!this.step(Step.RoundRect, matrix, size)) return true;
    this.add4(x, y, width, height);
    for (const corner of CORNERS[radii.length - 1]) this.add2(corners[corner * 2], corners[corner * 2 + 1]);
    return true;
  }

  /** Begins a step whose numbers add up to `size`, unless one is not finite. */
  private step(step: Step, matrix: Matrix, size: number): boolean {
    if (!(size < Infinity)) return false;
    if (this.length === 0) {
      this.first.placeAs(matrix);
      this.latest.placeAs(matrix);
    } else if (!this.latest.isPlacedAs(matrix)) {
      this.latest.placeAs(matrix);
      this.add(Step.Matrix);
      matrix.addTo(this);
      this.uniform = false;
    }
    if (size > this.extent) this.extent = size;
    this.add((this.lastStep = step));
    return true;
  }
}

/** Which of one to four radii each corner takes. */
const CORNERS = [
  [0, 0, 0, 0],
  [0, 1, 0, 1],
  [0, 1, 2, 1],
  [0, 1, 2, 3],
];

/** The last argument of `roundRect`, as a list. */
export function radiiOf(radii: Radius | Iterable<Radius> = 0): Radius[] {
  return typeof radii === "object" && radii !== null && Symbol.iterator in radii ? [...radii] : [radii];
}
