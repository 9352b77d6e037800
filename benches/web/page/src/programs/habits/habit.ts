// What the habits share.

import type { Context } from "../../assets.js";
import { bake, copy } from "../baking.js";
import { LOOKS, TAU, type Thing, wander } from "../motion.js";
import type { Script, Simulate } from "../program.js";

export const WIDTH = 1280;
export const HEIGHT = 720;
export const NIGHT = "#10121f";

/** Draws one frame of things. */
type Draw = (ctx: Context, things: Thing[], frame: number) => void;

/** Many things that are drawn one by one, each in one of a few looks. */
interface Crowd {
  count: number;
  /** How far a thing's ink may lie from its place. */
  reach: number;
  /** Starts a frame. By default it clears. */
  begin?(ctx: Context): void;
  paint(ctx: Context, look: number, x: number, y: number): void;
}

function play(count: number, ctx: Context, draw: Draw): Simulate {
  return (frame) => {
    const things = wander(count, WIDTH, HEIGHT, frame);
    return () => draw(ctx, things, frame);
  };
}

export function clear(ctx: Context): void {
  ctx.clearRect(0, 0, WIDTH, HEIGHT);
}

/** A habit with no rival. */
export function habit(count: number, draw: Draw): Script {
  return { width: WIDTH, height: HEIGHT, plain: (ctx) => play(count, ctx, draw) };
}

/** A habit whose rival bakes every look before its first frame. */
export function crowd({ count, reach, begin = clear, paint }: Crowd): Script {
  const script = habit(count, (ctx, things) => {
    begin(ctx);
    for (const { look, x, y } of things) paint(ctx, look, x, y);
  });
  function byHand(target: Context): Simulate {
    const looks = Array.from({ length: LOOKS }, (_, look) => bake(reach, (ctx) => paint(ctx, look, 0, 0)));
    return play(count, target, (ctx, things) => {
      begin(ctx);
      for (const { look, x, y } of things) copy(ctx, looks[look]!, x, y);
    });
  }
  return { ...script, byHand };
}

/** Makes a regular polygon the current path. */
export function polygon(ctx: Context, x: number, y: number, radius: number, sides: number): void {
  ctx.beginPath();
  for (let corner = 0; corner < sides; corner++) {
    const angle = (TAU * corner) / sides;
    ctx.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  ctx.closePath();
}
