// What the library programs share.

import { type Thing, wander } from "../motion.js";
import type { Simulate } from "../program.js";

export const WIDTH = 1000;
export const HEIGHT = 640;

export function thingsAt(count: number, frame: number): Thing[] {
  return wander(count, WIDTH, HEIGHT, frame);
}

/** A program that moves so many things in each frame. */
export function moving(count: number, draw: (things: Thing[]) => void | Promise<void>): Simulate {
  return (frame) => {
    const things = thingsAt(count, frame);
    return () => draw(things);
  };
}
