// The same frame, with every part baked as it is shown and copied to whole pixels.

import type { Context } from "../../assets.js";
import { HEIGHT, WIDTH } from "../../frame.js";
import { type Baked, bake, copy } from "../baking.js";
import { LOOKS } from "../motion.js";
import * as parts from "./parts.js";
import { BODY_HEIGHT, type Wardrobe } from "./wardrobe.js";
import { type Badge, FIGHTERS, type Fighter, type World, worldAt } from "./world.js";

/** A weapon's tip is so far from its grip, so one step of its angle moves it by a pixel. */
const AIM_STEPS = 87;
/** Poses are baked before the first frame, from a whole breath in another part of the scene. */
const SAMPLE = { from: 1000, frames: 110 };

/** Looks that are baked when first asked for. */
function looks<Item>(
  reach: number,
  keyOf: (item: Item) => number,
  paint: (ctx: Context, item: Item) => void,
): (item: Item) => Baked {
  const kept = new Map<number, Baked>();
  const add = (item: Item): Baked => {
    const baked = bake(reach, (ctx) => paint(ctx, item));
    kept.set(keyOf(item), baked);
    return baked;
  };
  return (item) => kept.get(keyOf(item)) ?? add(item);
}

const itself = (look: number): number => look;
const height = ({ stretch }: Fighter): number => Math.round(stretch * BODY_HEIGHT);
const aimStep = ({ aim }: Fighter): number => Math.round(aim * AIM_STEPS);
const pose = ({ facing }: Fighter, which: number, step = 0): number => (step * FIGHTERS + which) * 2 + Number(facing > 0);
const badgeKey = ({ look, value, turns }: Badge): number => (value * 10 + turns) * LOOKS + look;

export function byHand(target: Context, art: Wardrobe): (world: World) => void {
  const obstacle = looks(160, itself, (ctx, look) => parts.obstacle(ctx, art, look, 0, 0));
  const obstacleShadow = looks(82, itself, (ctx, look) => parts.obstacleShadow(ctx, art, look, 0, 0));
  const flame = looks(30, itself, (ctx, cell) => parts.flame(ctx, art, cell, 0, 0));
  const badge = looks(30, badgeKey, (ctx, item) => parts.badge(ctx, art, item));
  const plate = looks<Fighter>(130, ({ id, life }) => id * 1024 + life, parts.plate);
  const footing = looks<Fighter>(130, (fighter) => pose(fighter, fighter.id), (ctx, fighter) => {
    parts.mark(ctx, fighter);
    parts.shadow(ctx, art, fighter);
  });
  const hat = looks<Fighter>(60, (fighter) => pose(fighter, fighter.hat), (ctx, fighter) => {
    ctx.scale(fighter.facing, 1);
    parts.hat(ctx, art, fighter.hat);
  });
  const body = looks<Fighter>(126, (fighter) => pose(fighter, fighter.id, height(fighter)), (ctx, fighter) => {
    ctx.scale(fighter.facing, 1);
    parts.body(ctx, art, fighter.id, height(fighter) / BODY_HEIGHT);
  });
  const weapon = looks<Fighter>(90, (fighter) => pose(fighter, fighter.look, aimStep(fighter)), (ctx, fighter) => {
    ctx.scale(fighter.facing, 1);
    parts.weapon(ctx, art, fighter.look, aimStep(fighter) / AIM_STEPS);
  });

  for (let frame = SAMPLE.from; frame < SAMPLE.from + SAMPLE.frames; frame++) {
    for (const fighter of worldAt(frame).fighters) {
      for (const part of [footing, hat, body, weapon]) for (const facing of [-1, 1]) part({ ...fighter, facing });
    }
  }

  const lives: number[] = [];
  function drawPlate(fighter: Fighter): void {
    const [x, y] = [Math.round(fighter.x + parts.PLATE_X), Math.round(fighter.y + parts.PLATE_Y)];
    if ((lives[fighter.id] ?? fighter.life) === fighter.life) {
      copy(target, plate(fighter), x, y);
    } else {
      // While the life counts down, a bake would be used once.
      target.translate(x, y);
      parts.plate(target, fighter);
      target.resetTransform();
    }
    lives[fighter.id] = fighter.life;
    fighter.badges.forEach((item, slot) => copy(target, badge(item), x + slot * parts.BADGE_STEP, y + parts.BADGES_Y));
  }

  return ({ fighters, obstacles, standing, flames }) => {
    target.clearRect(0, 0, WIDTH, HEIGHT);
    for (const { look, x, y } of obstacles) copy(target, obstacleShadow(look), x, y);
    for (const fighter of fighters) copy(target, footing(fighter), fighter.x, fighter.y);
    for (const thing of standing) {
      const { x, y } = thing;
      if ("id" in thing) {
        copy(target, body(thing), x, y);
        copy(target, hat(thing), x, y + parts.HAT_Y + thing.bob);
        copy(target, weapon(thing), x + thing.facing * parts.GRIP_X, y + parts.GRIP_Y);
      } else {
        copy(target, obstacle(thing.look), x, y);
      }
    }
    for (const { x, y, cell, alpha } of flames) {
      target.globalAlpha = alpha;
      copy(target, flame(cell), x, y);
    }
    target.globalAlpha = 1;
    fighters.forEach(drawPlate);
  };
}
