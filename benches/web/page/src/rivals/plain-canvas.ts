// An ordinary Canvas program: every frame drawn straight, at fractional positions, from full-size
// sources. All that it keeps is one black picture of each fighter.

import type { Assets, Context } from "../assets.js";
import { BEE, HEIGHT, TILE, WIDTH } from "../frame.js";
import type { Arena, Chaos, Fighter, Point, Program, Scroll, Swarm } from "../frame.js";
import * as parts from "./parts.js";
import { drawBlurs, drawCards } from "./plain-effects.js";

export function plainCanvas(ctx: Context, assets: Assets): Program {
  const { images } = assets;
  const silhouettes: ImageBitmap[] = [];

  /** Saves the state and moves to a point. The caller restores. */
  function enter([x, y]: Point): void {
    ctx.save();
    ctx.translate(x, y);
  }

  function drawFighter(fighter: Fighter): void {
    enter(fighter.at);
    ctx.scale(fighter.facing, 1);
    parts.figure(ctx, assets, fighter);
    enter([4, -36]);
    ctx.rotate(fighter.aim);
    parts.weapon(ctx, assets, fighter);
    ctx.restore();
    ctx.restore();
  }

  function drawArena({ fighters, obstacles, puffs, sparks, numbers }: Arena): void {
    for (const [index, fighter] of fighters.entries()) {
      enter(fighter.at);
      parts.mark(ctx, fighter.team);
      ctx.restore();
      enter(fighter.at);
      parts.shadow(ctx, (silhouettes[index] ??= parts.silhouette(assets, fighter)), fighter.facing);
      ctx.restore();
    }

    for (const thing of [...obstacles, ...fighters].toSorted((a, b) => a.depth - b.depth)) {
      if ("body" in thing) drawFighter(thing);
      else ctx.drawImage(images[thing.picture]!, thing.at[0], thing.at[1]);
    }

    for (const { source, at, size, alpha } of puffs) {
      ctx.globalAlpha = alpha;
      ctx.drawImage(images[assets.puffs]!, source[0], source[1], 20, 20, at[0], at[1], size, size);
    }
    for (const { at, radius, color, alpha } of sparks) {
      ctx.globalAlpha = alpha;
      parts.disc(ctx, at[0], at[1], radius, color);
    }
    ctx.globalAlpha = 1;

    for (const fighter of fighters) {
      enter(fighter.plate);
      parts.plate(ctx, fighter);
      ctx.restore();
      for (const badge of fighter.badges) {
        enter(badge.at);
        parts.badge(ctx, assets, badge);
        ctx.restore();
      }
    }
    for (const { text, at, alpha } of numbers) {
      enter(at);
      ctx.globalAlpha = alpha;
      parts.number(ctx, text);
      ctx.restore();
    }
  }

  function drawScroll({ origin, zoom, columns, tiles }: Scroll): void {
    const sheet = images[assets.tiles]!;
    enter(origin);
    ctx.scale(zoom, zoom);
    for (let index = 0; index < tiles.length; index++) {
      const x = (index % columns) * TILE;
      const y = Math.floor(index / columns) * TILE;
      ctx.drawImage(sheet, tiles[index]! * TILE, 0, TILE, TILE, x, y, TILE, TILE);
    }
    ctx.restore();
  }

  function drawSwarm({ bees }: Swarm): void {
    const bee = images[assets.bee]!;
    for (const { x, y, angle } of bees) {
      ctx.save();
      ctx.translate(x + BEE / 2, y + BEE / 2);
      ctx.rotate(angle);
      ctx.drawImage(bee, -BEE / 2, -BEE / 2);
      ctx.restore();
    }
  }

  function drawChaos({ draws }: Chaos): void {
    for (const { figure, picture, at, size: [width, height], angle, color, alpha } of draws) {
      ctx.globalAlpha = alpha;
      if (figure === "circle") {
        parts.disc(ctx, at[0], at[1], width / 2, color);
        continue;
      }
      enter(at);
      ctx.rotate(angle);
      if (figure === "sprite") {
        ctx.drawImage(images[picture]!, -width / 2, -height / 2, width, height);
      } else {
        ctx.fillStyle = parts.css(color);
        ctx.fillRect(-width / 2, -height / 2, width, height);
      }
      ctx.restore();
    }
    ctx.globalAlpha = 1;
  }

  return (frame) => {
    ctx.clearRect(0, 0, WIDTH, HEIGHT);
    if (frame.kind === "arena") drawArena(frame);
    else if (frame.kind === "scroll") drawScroll(frame);
    else if (frame.kind === "swarm") drawSwarm(frame);
    else if (frame.kind === "cards") drawCards(ctx, frame);
    else if (frame.kind === "blurs") drawBlurs(ctx, frame);
    else drawChaos(frame);
  };
}
