// Finding one's way through a record. Its layout is the table in `crates/web/tape`.

import { Code, FilterAt, Flag, HeaderAt, PaintAt, PenAt, ShadowAt } from "../../wasm/layout.js";

/** The place after the record, or the lone code, at `at`. */
export function next(data: Float64Array, at: number): number {
  return at + (data[at] > Code.Close ? data[at + HeaderAt.Length] : 1);
}

/** Where a record's geometry starts. Its count comes just before. */
export function geometryOf(data: Float64Array, start: number): number {
  const flags = data[start + HeaderAt.Flags];
  const effects = (flags & Flag.Filter ? FilterAt.End : 0) + (flags & Flag.Shadow ? ShadowAt.End : 0);
  return start + HeaderAt.End + effects + 1;
}

/** The place after the geometry at `at`, where any paint is. */
export function afterGeometry(data: Float64Array, at: number): number {
  return at + data[at - 1];
}

/** The place after the paint at `at`. */
export function afterPaint(data: Float64Array, at: number): number {
  return at + PaintAt.End + data[at + PaintAt.IdentityLength];
}

/** The dashes of the pen at `at`. */
export function dashesOf(data: Float64Array, at: number): number[] {
  const first = at + PenAt.End;
  return [...data.subarray(first, first + data[at + PenAt.DashCount])];
}
