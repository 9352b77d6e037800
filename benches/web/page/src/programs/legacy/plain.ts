// The frame as the game draws it: 370 images, of which 156 are canvases, in 327 spans, with 262
// `fillText`, 232 `measureText`, 262 `fillRect` and 90 strokes.

import * as parts from "./parts.js";
import type { Wardrobe } from "./wardrobe.js";
import type { Fighter, World } from "./world.js";

export function plain(ctx: CanvasRenderingContext2D, art: Wardrobe): (world: World) => void {
  /** Saves the state and moves to a point. The caller restores. */
  function enter(x: number, y: number): void {
    ctx.save();
    ctx.translate(x, y);
  }

  function drawFighter({ id, x, y, look, hat, facing, stretch, bob, aim }: Fighter): void {
    enter(x, y);
    ctx.scale(facing, 1);
    ctx.save();
    parts.body(ctx, art, id, stretch);
    ctx.restore();
    enter(0, parts.HAT_Y + bob);
    parts.hat(ctx, art, hat);
    ctx.restore();
    enter(parts.GRIP_X, parts.GRIP_Y);
    parts.weapon(ctx, art, look, aim);
    ctx.restore();
    ctx.restore();
  }

  function drawPlate(fighter: Fighter): void {
    enter(fighter.x + parts.PLATE_X, fighter.y + parts.PLATE_Y);
    parts.plate(ctx, fighter);
    for (const [slot, badge] of fighter.badges.entries()) {
      enter(slot * parts.BADGE_STEP, parts.BADGES_Y);
      parts.badge(ctx, art, badge);
      ctx.restore();
    }
    ctx.restore();
  }

  return ({ fighters, obstacles, standing, flames }) => {
    const { canvas } = ctx;
    // oxlint-disable-next-line no-self-assign -- It is how the game clears.
    canvas.width = canvas.width;
    ctx.save();
    for (const { look, x, y } of obstacles) parts.obstacleShadow(ctx, art, look, x, y);
    for (const fighter of fighters) {
      enter(fighter.x, fighter.y);
      parts.mark(ctx, fighter);
      ctx.restore();
      enter(fighter.x, fighter.y);
      parts.shadow(ctx, art, fighter);
      ctx.restore();
    }
    for (const thing of standing) {
      if ("id" in thing) drawFighter(thing);
      else parts.obstacle(ctx, art, thing.look, thing.x, thing.y);
    }
    for (const { x, y, cell, alpha } of flames) {
      ctx.globalAlpha = alpha;
      parts.flame(ctx, art, cell, x, y);
    }
    ctx.globalAlpha = 1;
    fighters.forEach(drawPlate);
    ctx.restore();
  };
}
