// What each recording call returns: a way to adjust the command that it just added.

import { type Snap, encodeSnap } from "../options.js";
import { BLENDS, CAPS, Command, JOINS } from "../wasm/layout.js";
import { type Paint, type Recording, type Transform, keyword } from "./recording.js";

export type Blend = (typeof BLENDS)[number];

export interface Pen {
  width?: number;
  cap?: CanvasLineCap;
  join?: CanvasLineJoin;
  miterLimit?: number;
  dashes?: readonly number[];
  dashOffset?: number;
}

class Handle {
  private readonly serial: number;

  constructor(private readonly recording: Recording) {
    this.serial = ++recording.serial;
  }

  /** Names it, for `renderer.pick`. */
  tag(name: string): this {
    this.modify(Command.Tag).string(name);
    return this;
  }

  protected modify(command: Command): Recording {
    if (this.serial !== this.recording.serial)
      throw new Error("prebake: only the latest command can be adjusted");
    this.recording.add(command);
    return this.recording;
  }
}

class Blended extends Handle {
  /** Sets how it combines with what lies behind it. */
  blend(blend: Blend): this {
    const code = keyword("a blend", BLENDS, blend);
    this.modify(Command.Blend).add(code);
    return this;
  }
}

class Drawn extends Blended {
  alpha(alpha: number): this {
    this.modify(Command.Alpha).add(alpha);
    return this;
  }

  transform(transform: Transform): this {
    this.modify(Command.Transform).transform(transform);
    return this;
  }
}

export class GroupHandle extends Handle {
  /** Sets the grid for its origin and all that it holds. */
  snap(step: Snap): this {
    const valid = encodeSnap(step);
    this.modify(Command.Snap).add(valid);
    return this;
  }
}

export class LayerHandle extends Blended {
  /** Sets the grid for its origin and all that it holds. */
  snap(step: Snap): this {
    const valid = encodeSnap(step);
    this.modify(Command.Snap).add(valid);
    return this;
  }

  /** Multiplies its colours: black leaves a shadow. */
  tint(color: string): this {
    this.modify(Command.Tint).color(color);
    return this;
  }

  /** Blurs it by a Gaussian with this standard deviation, as CSS's `blur()` does. */
  blur(deviation: number): this {
    this.modify(Command.Blur).add(deviation);
    return this;
  }

  /** Puts a shadow of its shape behind it. `blur` is a standard deviation: half of a canvas's `shadowBlur`. */
  shadow(color: string, blur: number, x = 0, y = 0): this {
    const recording = this.modify(Command.Shadow);
    recording.color(color);
    recording.add(blur);
    recording.add2(x, y);
    return this;
  }

  /** A shadow with no offset. */
  glow(color: string, blur: number): this {
    return this.shadow(color, blur);
  }
}

export class SpriteHandle extends Drawn {
  size(width: number, height: number): this {
    this.modify(Command.Size).add2(width, height);
    return this;
  }

  /** Draws only this part of the image. */
  source(x: number, y: number, width: number, height: number): this {
    this.modify(Command.Source).add4(x, y, width, height);
    return this;
  }

  /** Turns it clockwise about its centre, in radians. */
  angle(angle: number): this {
    this.modify(Command.Angle).add(angle);
    return this;
  }

  mirror(mirror = true): this {
    if (mirror) this.modify(Command.Mirror);
    return this;
  }

  /** Samples the nearest pixel, for pixel art. */
  nearest(): this {
    this.modify(Command.Nearest);
    return this;
  }

  /** Multiplies its colours: black leaves a shadow. */
  tint(color: string): this {
    this.modify(Command.Tint).color(color);
    return this;
  }
}

export class ShapeHandle extends Drawn {
  /** Strokes it over the fill, with a pen or a width. */
  stroke(paint: Paint, pen: Pen | number = 1): this {
    const {
      width = 1,
      cap = "butt",
      join = "miter",
      miterLimit = 10,
      dashes = [],
      dashOffset = 0,
    }: Pen = typeof pen === "number" ? { width: pen } : pen;
    const [capCode, joinCode] = [keyword("a cap", CAPS, cap), keyword("a join", JOINS, join)];
    const recording = this.modify(Command.Stroke);
    recording.paint(paint);
    recording.add4(width, capCode, joinCode, miterLimit);
    recording.add(dashOffset);
    recording.addCounted(dashes);
    return this;
  }

  /** Surrounds it with a border that lies behind the fill. */
  outline(paint: Paint, width = 1): this {
    const recording = this.modify(Command.Outline);
    recording.paint(paint);
    recording.add(width);
    return this;
  }

  evenOdd(): this {
    this.modify(Command.EvenOdd);
    return this;
  }
}
