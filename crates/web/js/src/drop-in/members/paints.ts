// Gradients and patterns are the browser's own, so that any context can use them.

import { SESSION, type Session } from "../session.js";
import { PaintKind, madeGradient, madePattern } from "../watch/paints.js";
import { beforeRead } from "../watch/source.js";
import { forward } from "./forward.js";

export class Paints {
  declare [SESSION]: Session;

  createLinearGradient(x0: number, y0: number, x1: number, y1: number): CanvasGradient {
    if (arguments.length < 4) return forward(this[SESSION], "createLinearGradient", arguments);
    const gradient = this[SESSION].realm.native.createLinearGradient.call(this, x0, y0, x1, y1);
    return madeGradient(gradient, [+x0, +y0, +x1, +y1, PaintKind.Linear], 4);
  }

  createRadialGradient(
    x0: number,
    y0: number,
    r0: number,
    x1: number,
    y1: number,
    r1: number,
  ): CanvasGradient {
    if (arguments.length < 6) return forward(this[SESSION], "createRadialGradient", arguments);
    const gradient = this[SESSION].realm.native.createRadialGradient.call(this, x0, y0, r0, x1, y1, r1);
    return madeGradient(gradient, [+x0, +y0, +x1, +y1, PaintKind.Radial, +r0, +r1], 4);
  }

  createConicGradient(angle: number, x: number, y: number): CanvasGradient {
    if (arguments.length < 3) return forward(this[SESSION], "createConicGradient", arguments);
    const gradient = this[SESSION].realm.native.createConicGradient.call(this, angle, x, y);
    return gradient && madeGradient(gradient, [+x, +y, PaintKind.Conic, +angle], 2);
  }

  createPattern(picture: CanvasImageSource, repetition: string | null): CanvasPattern | null {
    const session = this[SESSION];
    beforeRead(picture);
    const pattern = Reflect.apply(
      session.realm.native.createPattern,
      this,
      arguments,
    ) as CanvasPattern | null;
    // A pattern is a snapshot, so no draw waits on its picture.
    const source = pattern && session.sources.find(picture, { holder: undefined });
    if (source && source.cause === undefined && !source.copy)
      madePattern(pattern, source.id, String(repetition));
    return pattern;
  }
}
