// The stack of states, and the transform.

import { restoreInherited } from "../aside/handover.js";
import { SESSION, type Session } from "../session.js";
import { forward } from "./forward.js";

export class Transforms {
  declare [SESSION]: Session;

  save(): void {
    if (this[SESSION].aside) return forward(this[SESSION], "save", arguments);
    this[SESSION].save();
  }

  restore(): void {
    if (this[SESSION].aside) return forward(this[SESSION], "restore", arguments);
    const session = this[SESSION];
    if (session.depth > 0) session.restore();
    else if (session.inherits) restoreInherited(session);
  }

  reset(): void {
    if (this[SESSION].aside) return forward(this[SESSION], "reset", arguments);
    const session = this[SESSION];
    if (session.resetOnTape()) return;
    session.own.beforeWrite();
    session.reset();
  }

  translate(x: number, y: number): void {
    if (arguments.length < 2 || this[SESSION].aside) return forward(this[SESSION], "translate", arguments);
    const { state } = this[SESSION];
    if (!Number.isFinite((x = +x) + (y = +y))) return;
    if (state.a * state.d === state.b * state.c && this[SESSION].realm.flatIgnoresMoves) return;
    state.e += state.a * x + state.c * y;
    state.f += state.b * x + state.d * y;
  }

  scale(x: number, y: number): void {
    if (arguments.length < 2 || this[SESSION].aside) return forward(this[SESSION], "scale", arguments);
    if (Number.isFinite((x = +x) + (y = +y))) this[SESSION].state.multiply(x, 0, 0, y, 0, 0);
  }

  rotate(angle: number): void {
    if (arguments.length < 1 || this[SESSION].aside) return forward(this[SESSION], "rotate", arguments);
    if (!Number.isFinite((angle = +angle))) return;
    const sin = Math.sin(angle);
    const cos = Math.cos(angle);
    this[SESSION].state.multiply(cos, sin, -sin, cos, 0, 0);
  }

  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (arguments.length < 6 || this[SESSION].aside) return forward(this[SESSION], "transform", arguments);
    if (Number.isFinite(+a + +b + +c + +d + +e + +f)) this[SESSION].state.multiply(+a, +b, +c, +d, +e, +f);
  }

  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (this[SESSION].aside) return forward(this[SESSION], "setTransform", arguments);
    const { state, realm } = this[SESSION];
    if (arguments.length >= 6) {
      if (Number.isFinite(+a + +b + +c + +d + +e + +f)) state.place(+a, +b, +c, +d, +e, +f);
      return;
    }
    const { spare } = realm;
    state.applyTo(spare);
    Reflect.apply(spare.setTransform, spare, arguments);
    const matrix = spare.getTransform();
    state.place(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  }

  getTransform(): DOMMatrix {
    if (this[SESSION].aside) return forward(this[SESSION], "getTransform", arguments);
    const { state, realm } = this[SESSION];
    state.applyTo(realm.spare);
    return realm.spare.getTransform();
  }

  resetTransform(): void {
    if (this[SESSION].aside) return forward(this[SESSION], "resetTransform", arguments);
    this[SESSION].state.place(1, 0, 0, 1, 0, 0);
  }
}
