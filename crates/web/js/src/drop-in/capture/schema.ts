// Made by crates/scene/src/schema/typescript.rs. Its test says how to make it again.

export type Version = 1;
export type Snap = number | "rigid";
export type Color = string;
export type Paint = Color;
export type Background = Color;
export type PathData = string;
export type Images = Record<string, string>;
export type Commands = Command[];
export type FrameEntry = Commands;
export type Blend = "source-over" | "lighter" | "multiply" | "screen" | "source-atop" | "destination-in" | "destination-out";
export type Cap = "butt" | "round" | "square";
export type FillRule = "nonzero" | "evenodd";
export type Join = "miter" | "round" | "bevel";
export type Sampling = "linear" | "nearest";
export type Command = Sprite | Rect | Path | Text | Group | Clip;

export interface Sprite {
  op: "sprite";
  image: string;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  source?: number[];
  angle?: number;
  mirror?: boolean;
  sampling?: Sampling;
  silhouette?: Color;
  tint?: Color;
  transform?: number[];
  alpha?: number;
  blend?: Blend;
  tag?: string;
}

export interface Rect {
  op: "rect";
  x?: number;
  y?: number;
  width: number;
  height: number;
  radius?: number;
  fill?: Paint;
  fill_rule?: FillRule;
  stroke?: Paint;
  line_width?: number;
  line_cap?: Cap;
  line_join?: Join;
  miter_limit?: number;
  line_dash?: number[];
  line_dash_offset?: number;
  outline?: Paint;
  outline_width?: number;
  transform?: number[];
  alpha?: number;
  blend?: Blend;
  tag?: string;
}

export interface Path {
  op: "path";
  d: PathData;
  fill?: Paint;
  fill_rule?: FillRule;
  stroke?: Paint;
  line_width?: number;
  line_cap?: Cap;
  line_join?: Join;
  miter_limit?: number;
  line_dash?: number[];
  line_dash_offset?: number;
  outline?: Paint;
  outline_width?: number;
  transform?: number[];
  alpha?: number;
  blend?: Blend;
  tag?: string;
}

export interface Text {
  op: "text";
  text: string;
  x?: number;
  y?: number;
  size: number;
  weight?: number;
  line_height?: number;
  max_width?: number;
  letter_spacing?: number;
  fill?: Paint;
  fill_rule?: FillRule;
  stroke?: Paint;
  line_width?: number;
  line_cap?: Cap;
  line_join?: Join;
  miter_limit?: number;
  line_dash?: number[];
  line_dash_offset?: number;
  outline?: Paint;
  outline_width?: number;
  transform?: number[];
  alpha?: number;
  blend?: Blend;
  tag?: string;
}

export interface Group {
  op: "group";
  snap?: Snap;
  transform?: number[];
  tag?: string;
  commands: Commands;
}

export interface Clip {
  op: "clip";
  rect?: number[];
  d?: PathData;
  fill_rule?: FillRule;
  tag?: string;
  commands: Commands;
}

export interface File {
  version: Version;
  width: number;
  height: number;
  pixel_ratio?: number;
  snap?: Snap;
  background?: Background;
  images?: Images;
  frames: FrameEntry[];
}
