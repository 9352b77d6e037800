import { check } from "../options.js";
import { Command } from "../wasm/layout.js";
import { GroupHandle, LayerHandle, ShapeHandle, SpriteHandle } from "./handles.js";
import { type Paint, Recording, type Transform } from "./recording.js";
import { type Text, type TextStyle, addText } from "./text.js";

/** Many sprites or circles. One that an array is too short for is skipped, as a bad draw is. */
export interface Instances {
  /** The x and the y of each one's centre. */
  positions: ArrayLike<number>;
  /** How far each sprite is turned clockwise, in radians. */
  angles?: ArrayLike<number>;
  scales?: ArrayLike<number>;
  /** As `0xRRGGBBAA`: a circle's colour, or what a sprite's is multiplied by. The default is white. */
  colors?: ArrayLike<number>;
}

export const RECORDING = Symbol("prebake");

/** One frame's drawing, in painter's order, for any backend. Keep it, and `reset` it each frame. */
export class DrawList {
  readonly [RECORDING] = new Recording();

  constructor() {
    this.reset();
  }

  /** Vue makes no object with a tag of its own reactive. */
  get [Symbol.toStringTag](): string {
    return "DrawList";
  }

  /** Empties it. The frame starts from `background`, or with null from the pixels of the last one. */
  reset(background: string | null = "#00000000"): this {
    this[RECORDING].clear();
    this[RECORDING].paint(background);
    return this;
  }

  /** Draws `image` at its own size, with its top left corner at `x`, `y`. */
  sprite(image: CanvasImageSource, x: number, y: number): SpriteHandle {
    const recording = this.begin(Command.Sprite);
    recording.asset(image);
    recording.add2(x, y);
    return new SpriteHandle(recording);
  }

  /** Draws `image` once for each instance. What is set on the result applies to them all. */
  sprites(image: CanvasImageSource, instances: Instances): SpriteHandle {
    const arrays = arraysOf(instances);
    const recording = this.begin(Command.Sprites);
    recording.asset(image);
    arrays.forEach((array) => recording.array(array));
    return new SpriteHandle(recording);
  }

  /** Fills a circle for each instance, whose scale multiplies `radius`. */
  circles(radius: number, instances: Instances): ShapeHandle {
    const arrays = arraysOf(instances);
    const recording = this.begin(Command.Circles);
    recording.add(radius);
    arrays.forEach((array) => recording.array(array));
    return new ShapeHandle(recording);
  }

  /** Draws `picture` as a group of its draws would be, at the cost of those in view. */
  picture(picture: Picture, transform: Transform = [1, 0, 0, 1, 0, 0]): GroupHandle {
    check(picture instanceof Picture, "what is drawn", "a Picture", picture);
    const recording = this.begin(Command.Picture);
    recording.asset(picture);
    recording.transform(transform);
    return new GroupHandle(recording);
  }

  rect(x: number, y: number, width: number, height: number, fill: Paint, radius = 0): ShapeHandle {
    const recording = this.begin(Command.Rect);
    recording.add4(x, y, width, height);
    recording.add(radius);
    return this.filled(fill);
  }

  circle(x: number, y: number, radius: number, fill: Paint): ShapeHandle {
    return this.ellipse(x, y, radius, radius, fill);
  }

  ellipse(x: number, y: number, radiusX: number, radiusY: number, fill: Paint): ShapeHandle {
    this.begin(Command.Ellipse).add4(x, y, radiusX, radiusY);
    return this.filled(fill);
  }

  /** Fills SVG path data. */
  path(data: string, fill: Paint): ShapeHandle {
    this.begin(Command.Path).string(data);
    return this.filled(fill);
  }

  text(text: Text, x: number, y: number, style: TextStyle): ShapeHandle {
    const recording = this[RECORDING];
    const start = recording.length;
    try {
      this.begin(Command.Text).add2(x, y);
      addText(recording, text, style);
    } catch (error) {
      // Half a command would spoil the rest of the list.
      recording.length = start;
      throw error;
    }
    return this.filled(style.fill === undefined ? "#000" : style.fill);
  }

  /** Moves the draws of `content` as one rigid unit, which may be baked whole. */
  group(transform: Transform, content: (list: this) => void): GroupHandle {
    this.begin(Command.Group).transform(transform);
    return new GroupHandle(this.scope(content));
  }

  /** Draws `content` on a transparent sheet, and composites that as one image. */
  layer(transform: Transform, alpha: number, content: (list: this) => void): LayerHandle {
    this.begin(Command.Layer).transform(transform);
    this[RECORDING].add(alpha);
    return new LayerHandle(this.scope(content));
  }

  clipRect(x: number, y: number, width: number, height: number, content: (list: this) => void): void {
    this.begin(Command.ClipRect).add4(x, y, width, height);
    this.scope(content);
  }

  /** Keeps `content` inside SVG path data. */
  clipPath(data: string, content: (list: this) => void): void {
    this.begin(Command.ClipPath).string(data);
    this.scope(content);
  }

  /** Opens a group for all that is recorded until the matching `pop`. */
  pushGroup(transform: Transform): GroupHandle {
    this.begin(Command.PushGroup).transform(transform);
    return new GroupHandle(this[RECORDING]);
  }

  pushLayer(transform: Transform, alpha = 1): LayerHandle {
    this.begin(Command.PushLayer).transform(transform);
    this[RECORDING].add(alpha);
    return new LayerHandle(this[RECORDING]);
  }

  pushClipRect(x: number, y: number, width: number, height: number): void {
    this.begin(Command.PushClipRect).add4(x, y, width, height);
  }

  pushClipPath(data: string): void {
    this.begin(Command.PushClipPath).string(data);
  }

  /** Closes what was pushed last. Rendering throws if a list's pushes and pops do not match. */
  pop(): void {
    this.begin(Command.Pop);
  }

  private begin(command: Command): Recording {
    const recording = this[RECORDING];
    recording.serial++;
    recording.add(command);
    return recording;
  }

  private filled(fill: Paint): ShapeHandle {
    this[RECORDING].paint(fill);
    return new ShapeHandle(this[RECORDING]);
  }

  private scope(content: (list: this) => void): Recording {
    try {
      content(this);
    } finally {
      this.begin(Command.End);
    }
    return this[RECORDING];
  }
}

/** Drawing that is recorded once, for any renderer. While it is only panned, it is cached in tiles. */
export class Picture {
  readonly [RECORDING]: Recording;

  constructor(content: (list: DrawList) => void) {
    const list = new DrawList();
    content(list);
    this[RECORDING] = list[RECORDING].copy();
  }

  /** Vue makes no object with a tag of its own reactive. */
  get [Symbol.toStringTag](): string {
    return "Picture";
  }
}

function arraysOf({ positions, angles, scales, colors }: Instances): (ArrayLike<number> | undefined)[] {
  const arrays = [positions ?? null, angles, scales, colors];
  for (const array of arrays)
    check(array === undefined || array?.length >= 0, "each list of an instance's values", "an array", array);
  return arrays;
}
