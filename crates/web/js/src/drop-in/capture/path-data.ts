// Canvas's path calls, as SVG path data.

import { trace } from "../paint/trace.js";
import { IDENTITY } from "../record/matrix.js";
import type { Context } from "../record/state.js";

const TURN = 2 * Math.PI;

export function pathData(steps: number[]): string {
  const pen = new Pen();
  trace(pen as unknown as Context, Float64Array.from(steps), 0, steps.length, IDENTITY);
  return pen.parts.join(" ");
}

class Pen {
  readonly parts: string[] = [];
  private at: number[] = [];

  moveTo(x: number, y: number): void {
    this.add("M", x, y);
  }

  lineTo(x: number, y: number): void {
    this.add("L", x, y);
  }

  quadraticCurveTo(...points: number[]): void {
    this.add("Q", ...points);
  }

  bezierCurveTo(...points: number[]): void {
    this.add("C", ...points);
  }

  closePath(): void {
    this.parts.push("Z");
  }

  arc(x: number, y: number, radius: number, start: number, end: number, backwards: boolean): void {
    this.ellipse(x, y, radius, radius, 0, start, end, backwards);
  }

  ellipse(
    x: number,
    y: number,
    rx: number,
    ry: number,
    turn: number,
    start: number,
    end: number,
    backwards: boolean,
  ): void {
    const ahead = backwards ? start - end : end - start;
    const length = ahead >= 0 ? Math.min(ahead, TURN) : TURN - (-ahead % TURN);
    const point = (share: number): [number, number] => {
      const angle = start + (backwards ? -length : length) * share;
      const [across, down] = [rx * Math.cos(angle), ry * Math.sin(angle)];
      return [
        x + across * Math.cos(turn) - down * Math.sin(turn),
        y + across * Math.sin(turn) + down * Math.cos(turn),
      ];
    };
    this.lineTo(...point(0));
    // One arc command cannot make a whole turn.
    for (const share of [1 / 3, 2 / 3, 1])
      this.add("A", rx, ry, (turn * 360) / TURN, 0, backwards ? 0 : 1, ...point(share));
  }

  arcTo(x: number, y: number, toX: number, toY: number, radius: number): void {
    const back = Math.atan2(this.at[1] - y, this.at[0] - x);
    const forth = Math.atan2(toY - y, toX - x);
    const sine = Math.sin(forth - back);
    if (Math.abs(sine) < 1e-9) return this.lineTo(x, y);
    const distance = (radius * (1 + Math.cos(forth - back))) / Math.abs(sine);
    this.lineTo(x + distance * Math.cos(back), y + distance * Math.sin(back));
    this.add(
      "A",
      radius,
      radius,
      0,
      0,
      sine < 0 ? 1 : 0,
      x + distance * Math.cos(forth),
      y + distance * Math.sin(forth),
    );
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.parts.push(`M ${x} ${y} h ${width} v ${height} h ${-width} Z`);
  }

  roundRect(
    x: number,
    y: number,
    width: number,
    height: number,
    radii: number | { x: number; y: number }[],
  ): void {
    const [p, q = p, r = p, s = p] = typeof radii === "number" ? [{ x: radii, y: radii }] : radii;
    const [across, down] = [Math.abs(width), Math.abs(height)];
    const fits = [across / (p.x + q.x), down / (q.y + r.y), across / (r.x + s.x), down / (s.y + p.y)];
    const scale = Math.min(1, ...fits.filter((fit) => fit >= 0));
    const [sx, sy] = [Math.sign(width) * scale, Math.sign(height) * scale];
    const corner = (radius: typeof p, toX: number, toY: number): void =>
      this.add("A", radius.x * scale, radius.y * scale, 0, 0, sx * sy > 0 ? 1 : 0, toX, toY);
    this.moveTo(x + p.x * sx, y);
    this.lineTo(x + width - q.x * sx, y);
    corner(q, x + width, y + q.y * sy);
    this.lineTo(x + width, y + height - r.y * sy);
    corner(r, x + width - r.x * sx, y + height);
    this.lineTo(x + s.x * sx, y + height);
    corner(s, x, y + height - s.y * sy);
    this.lineTo(x, y + p.y * sy);
    corner(p, x + p.x * sx, y);
    this.closePath();
  }

  private add(command: string, ...numbers: number[]): void {
    if (this.parts.length === 0 && command !== "M") this.parts.push(`M ${numbers[0]} ${numbers[1]}`);
    this.parts.push(`${command} ${numbers.join(" ")}`);
    this.at = numbers.slice(-2);
  }
}
