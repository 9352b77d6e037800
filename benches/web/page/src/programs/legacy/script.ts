// The arena as a game that has grown over years draws it.

import { HEIGHT, WIDTH } from "../../frame.js";
import type { Script, Simulate } from "../program.js";
import { byHand } from "./by-hand.js";
import { plain } from "./plain.js";
import { loadWardrobe } from "./wardrobe.js";
import { type World, worldAt } from "./world.js";

function play(draw: (world: World) => void): Simulate {
  return (frame) => {
    const world = worldAt(frame);
    return () => draw(world);
  };
}

export default async function legacy(): Promise<Script> {
  const art = await loadWardrobe();
  return { width: WIDTH, height: HEIGHT, plain: (ctx) => play(plain(ctx, art)), byHand: (ctx) => play(byHand(ctx, art)) };
}
