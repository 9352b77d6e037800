// The numbers on the drop-in's tape. `crates/web/src/drop_in/layout.rs` has the same codes.
//
// `Skip`, `Open` and `Close` stand alone. Every other code begins a record:
//
//   header     see `At`
//   filter     object, id, reach                          if `Flag.Filter`
//   shadow     paint, id, blur, offset x, offset y        if `Flag.Shadow`
//   geometry   a count, then as its code says
//   fill       paint, alpha, a count, identity            if `Flag.Fill`
//   stroke     the same, then the pen: width, cap, join,  if `Flag.Stroke`
//              mitre limit, dash offset, a count, dashes
//
// An object is an index into the tape's objects. A paint is a colour, or -1 less such an index.
// A paint that is no colour has its sampling in place of an alpha.

export const enum Code {
  Skip,
  /** Begins a span: a `save` that has several draws before its `restore`. */
  Open,
  /** Ends the innermost span or clip. */
  Close,
  /** See `ImageAt`. */
  Image,
  /** A width and a height. */
  Rect,
  /** Steps. */
  Path,
  /** A `Path2D`: object, id, and the box of its ink. */
  PathObject,
  /** A label: object, id, the box of its ink, its length, its price in copies, and its `maxWidth` or 0. */
  Text,
}

/** The places in a record's header. */
export const enum At {
  Opcode,
  /** How many numbers follow this one. */
  Length,
  /** The transform. */
  A,
  B,
  C,
  D,
  E,
  F,
  /** The anchor: a point that moves with the draw. */
  X,
  Y,
  Alpha,
  Blend,
  Flags,
  End,
}

export const enum Flag {
  Fill = 1,
  Stroke = 1 << 1,
  Clear = 1 << 2,
  /** It clips all that follows, up to its `Close`. */
  Clip = 1 << 3,
  EvenOdd = 1 << 4,
  Shadow = 1 << 5,
  Filter = 1 << 6,
  /** Its parts overlap, so fading a copy would not do: its alpha and blend are part of its content. */
  OwnMix = 1 << 7,
  /** Its blend is none that the planner knows. */
  ForeignBlend = 1 << 8,
  Unkeyed = 1 << 9,
  Unbounded = 1 << 10,
  /** Its steps have transforms among them. */
  Transformed = 1 << 11,
}

/** The terms on which the engine is lent the context, with a tape. */
export const enum Term {
  /** Nothing else has touched the pixels since the last tape. */
  Intact = 1,
  BeginsFrame = 1 << 1,
  /** The canvas may be off the GPU, whatever its attributes say, so bakes must be too. */
  InSoftware = 1 << 2,
  /** The context holds a path that only the browser knows. */
  KeepsPath = 1 << 3,
}

export const FILTER_LENGTH = 3;
export const SHADOW_LENGTH = 5;

/** The places in an image's geometry. */
export const enum ImageAt {
  Object,
  Id,
  Width,
  Height,
  SourceX,
  SourceY,
  SourceWidth,
  SourceHeight,
  /** How many arguments `drawImage` had. For an SVG or a `srcset`, they do not all mean the same. */
  Form,
  /** The code of its smoothing quality, or -1 for none. */
  Sampling,
  Cropped,
  /** What its kind of source adds to the price, in path segments. */
  Segments,
  /** The box outside which it is transparent, from the anchor. */
  Left,
  Top,
  Right,
  Bottom,
  End,
}

/** The places in a pen. */
export const enum PenAt {
  Width,
  Cap,
  Join,
  MiterLimit,
  DashOffset,
  DashCount,
  Dashes,
}

export const enum Step {
  Move,
  Line,
  Quad,
  Cubic,
  Close,
  Ellipse,
  ArcTo,
  Rect,
  RoundRect,
  /** The transform of the steps that follow. */
  Matrix,
}

/** How many numbers follow the code of each step. */
export const ARITY = [2, 2, 4, 6, 0, 8, 5, 4, 12, 6];

/** Where a record's geometry is counted. */
export function geometryOf(data: Float64Array, start: number): number {
  const flags = data[start + At.Flags];
  return (
    start + At.End + (flags & Flag.Filter ? FILTER_LENGTH : 0) + (flags & Flag.Shadow ? SHADOW_LENGTH : 0)
  );
}

/** The place after the numbers that are counted at `at`. */
export function after(data: Float64Array, at: number): number {
  return at + 1 + data[at];
}

/** The place after the paint at `at`. */
export function afterPaint(data: Float64Array, at: number): number {
  return after(data, at + 2);
}
