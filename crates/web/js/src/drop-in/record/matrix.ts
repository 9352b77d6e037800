import type { Numbers } from "../../numbers.js";
import { MatrixAt } from "../../wasm/layout.js";

/** Left, top, right and bottom. */
export type Box = readonly [number, number, number, number];

export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;

  place(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
  }

  /** Takes the six numbers at `at` of a tape. */
  read(data: Float64Array, at: number): this {
    this.place(
      data[at + MatrixAt.A],
      data[at + MatrixAt.B],
      data[at + MatrixAt.C],
      data[at + MatrixAt.D],
      data[at + MatrixAt.E],
      data[at + MatrixAt.F],
    );
    return this;
  }

  addTo(tape: Numbers): void {
    tape.add4(this.a, this.b, this.c, this.d);
    tape.add2(this.e, this.f);
  }

  placeAs(other: Matrix): void {
    this.place(other.a, other.b, other.c, other.d, other.e, other.f);
  }

  multiply(p: number, q: number, r: number, s: number, x: number, y: number): void {
    const { a, b, c, d, e, f } = this;
    this.place(
      a * p + c * q,
      b * p + d * q,
      a * r + c * s,
      b * r + d * s,
      a * x + c * y + e,
      b * x + d * y + f,
    );
  }

  isPlacedAs(other: Matrix): boolean {
    const { a, b, c, d, e, f } = other;
    return this.e === e && this.f === f && this.a === a && this.b === b && this.c === c && this.d === d;
  }

  /** No length grows by more than this. */
  get stretch(): number {
    return Math.max(Math.abs(this.a) + Math.abs(this.c), Math.abs(this.b) + Math.abs(this.d));
  }

  get determinant(): number {
    return this.a * this.d - this.b * this.c;
  }

  /** Becomes the inverse of `other`. */
  invert(other: Matrix): void {
    const { a, b, c, d, e, f, determinant: k } = other;
    this.place(d / k, -b / k, -c / k, a / k, (c * f - d * e) / k, (b * e - a * f) / k);
  }

  applyTo(context: CanvasTransform): void {
    context.setTransform(this.a, this.b, this.c, this.d, this.e, this.f);
  }

  /** Where a rectangle lands, if it stays upright. */
  box(x: number, y: number, width: number, height: number): Box | undefined {
    const { a, b, c, d, e, f } = this;
    if (b !== 0 || c !== 0 || a * d === 0) return undefined;
    const [x0, y0, x1, y1] = [a * x + e, d * y + f, a * (x + width) + e, d * (y + height) + f];
    return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  }
}

export const IDENTITY: Readonly<Matrix> = new Matrix();
