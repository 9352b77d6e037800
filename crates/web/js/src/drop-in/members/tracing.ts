// The calls that build the current path.

import { type Radius, radiiOf } from "../record/path.js";
import { SESSION, type Session } from "../session.js";
import { forward, forwardPath } from "./forward.js";

export class Tracing {
  declare [SESSION]: Session;

  beginPath(): void {
    const session = this[SESSION];
    if (session.aside) return forward(session, "beginPath", arguments);
    session.isPathInherited = false;
    session.path.clear();
  }

  closePath(): void {
    if (this[SESSION].isPathInherited) return forwardPath(this[SESSION], "closePath", arguments);
    const { path, state } = this[SESSION];
    path.closePath(state);
  }

  moveTo(x: number, y: number): void {
    if (arguments.length < 2 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "moveTo", arguments);
    const { path, state } = this[SESSION];
    path.moveTo(state, x, y);
  }

  lineTo(x: number, y: number): void {
    if (arguments.length < 2 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "lineTo", arguments);
    const { path, state } = this[SESSION];
    path.lineTo(state, x, y);
  }

  quadraticCurveTo(ax: number, ay: number, x: number, y: number): void {
    if (arguments.length < 4 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "quadraticCurveTo", arguments);
    const { path, state } = this[SESSION];
    path.quadraticCurveTo(state, ax, ay, x, y);
  }

  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    if (arguments.length < 6 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "bezierCurveTo", arguments);
    const { path, state } = this[SESSION];
    path.bezierCurveTo(state, ax, ay, bx, by, x, y);
  }

  arcTo(ax: number, ay: number, x: number, y: number, radius: number): void {
    if (arguments.length < 5 || radius < 0 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "arcTo", arguments);
    const { path, state } = this[SESSION];
    path.arcTo(state, ax, ay, x, y, radius);
  }

  arc(x: number, y: number, radius: number, start: number, end: number, backwards?: boolean): void {
    if (arguments.length < 5 || radius < 0 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "arc", arguments);
    const { path, state } = this[SESSION];
    path.arc(state, x, y, radius, start, end, backwards);
  }

  ellipse(
    x: number,
    y: number,
    rx: number,
    ry: number,
    angle: number,
    start: number,
    end: number,
    backwards?: boolean,
  ): void {
    if (arguments.length < 7 || rx < 0 || ry < 0 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "ellipse", arguments);
    const { path, state } = this[SESSION];
    path.ellipse(state, x, y, rx, ry, angle, start, end, backwards);
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (arguments.length < 4 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "rect", arguments);
    const { path, state } = this[SESSION];
    path.rect(state, x, y, width, height);
  }

  roundRect(x: number, y: number, width: number, height: number, radii?: Radius | Iterable<Radius>): void {
    if (arguments.length < 4 || this[SESSION].isPathInherited)
      return forwardPath(this[SESSION], "roundRect", arguments);
    const { path, state } = this[SESSION];
    const list = radiiOf(radii);
    if (!path.roundRect(state, x, y, width, height, list))
      forward(this[SESSION], "roundRect", [x, y, width, height, list]);
  }

  isPointInPath(...given: unknown[]): unknown {
    const session = this[SESSION];
    return session.aside ? forward(session, "isPointInPath", given) : session.ask("isPointInPath", given);
  }

  isPointInStroke(...given: unknown[]): unknown {
    const session = this[SESSION];
    return session.aside ? forward(session, "isPointInStroke", given) : session.ask("isPointInStroke", given);
  }
}
