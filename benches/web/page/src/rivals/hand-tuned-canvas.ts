// Canvas as tuned by hand for these very scenes: nearly everything is baked into a bitmap of its
// own, as it is shown, and copied onto whole pixels. Nothing invisible is issued.

import { type Assets, type Context, bitmap } from "../assets.js";
import { BEE, HEIGHT, TILE, WIDTH, tilesInView } from "../frame.js";
import type { Arena, Chaos, Fighter, Frame, Point, Program, Rect, Scroll, Swarm } from "../frame.js";
import * as parts from "./parts.js";

/** A spark has one look for each frame of its life, which rounds its radius, colour and opacity. */
const SPARK_LOOKS = 50;
/** Enough that a bee's corner moves by a pixel from one to the next. */
const BEE_ANGLES = 116;
const { round, floor, ceil, PI } = Math;

/** A picture, and where its corner lies from the point that it is drawn at. */
interface Baked {
  image: ImageBitmap;
  x: number;
  y: number;
}

/** What is kept for one fighter. */
interface Wardrobe {
  mark: Baked;
  silhouette: ImageBitmap;
  shadows: Map<number, Baked>;
  poses: Map<number, Baked>;
  weapons: Map<number, Baked>;
  label: string;
  plate?: Baked;
  badges: { turns: string; baked: Baked }[];
}

/** Bakes what `paint` draws within `box`, all under `transform`. */
function bake([x, y, width, height]: Rect, paint: (ctx: Context) => void, transform = new DOMMatrix()): Baked {
  const corners = [0, 1, 2, 3].map((at) =>
    transform.transformPoint({ x: x + (at & 1) * width, y: y + (at >> 1) * height }),
  );
  const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
  const [left, top] = [floor(Math.min(...xs)), floor(Math.min(...ys))];
  const image = bitmap(ceil(Math.max(...xs)) - left, ceil(Math.max(...ys)) - top, (ctx) => {
    ctx.setTransform(new DOMMatrix().translate(-left, -top).multiply(transform));
    paint(ctx);
  });
  return { image, x: left, y: top };
}

function keep<Key>(cache: Map<Key, Baked>, key: Key, baked: Baked): Baked {
  cache.set(key, baked);
  return baked;
}

/** The box of a fighter's body and hat, at a breath. */
function figureBox({ body, hat }: Fighter, breath: number): Rect {
  const [x, y, width, height] = body.rect;
  const top = hat.rect[1] + y * (breath - 1);
  return [x, top, width, (y + height) * breath - top];
}

/** `sample` is a frame of the scene, whose particles are baked before the first is drawn. */
export function handTunedCanvas(ctx: Context, assets: Assets, sample: Frame): Program {
  const { images } = assets;
  const wardrobes: Wardrobe[] = [];
  const sparkLooks: Baked[] = [];
  const beeLooks: Baked[] = [];
  const puffLooks = new Map<number, Baked>();
  const tileLooks = new Map<number, Baked>();
  const numberLooks = new Map<string, Baked>();

  function copy(baked: Baked, x: number, y: number): void {
    ctx.drawImage(baked.image, round(x) + baked.x, round(y) + baked.y);
  }

  function sparkLook(spark: Arena["sparks"][number]): Baked {
    return sparkLooks[floor(spark.age * SPARK_LOOKS)] ?? bakeSpark(spark);
  }

  function bakeSpark({ age, radius, color, alpha }: Arena["sparks"][number]): Baked {
    const baked = bake([-radius, -radius, 2 * radius, 2 * radius], (target) => {
      target.globalAlpha = alpha;
      parts.disc(target, 0, 0, radius, color);
    });
    return (sparkLooks[floor(age * SPARK_LOOKS)] = baked);
  }

  /** A square of a sheet, stretched. Cut out first, so that its neighbours do not bleed in. */
  function bakeCell(sheet: number, [x, y]: Point, side: number, width: number, height: number): Baked {
    const cell = bitmap(side, side, (target) => target.drawImage(images[sheet]!, -x, -y));
    return bake([0, 0, width, height], (target) => target.drawImage(cell, 0, 0, width, height));
  }

  function puffLook({ source, size }: Arena["puffs"][number]): Baked {
    const side = round(size);
    const key = (source[1] * 8 + source[0]) * 128 + side;
    return puffLooks.get(key) ?? keep(puffLooks, key, bakeCell(assets.puffs, source, 20, side, side));
  }

  function dress(fighter: Fighter): Wardrobe {
    return {
      mark: bake([-44, -23, 88, 46], (target) => parts.mark(target, fighter.team)),
      silhouette: parts.silhouette(assets, fighter),
      shadows: new Map(),
      poses: new Map(),
      weapons: new Map(),
      label: "",
      badges: [],
    };
  }

  function bakeShadow(fighter: Fighter, { silhouette }: Wardrobe): Baked {
    const flat = new DOMMatrix().scale(1, -0.5).rotate(-45).scale(fighter.facing, 1);
    const paint = (target: Context): void => {
      target.globalAlpha = 0.55;
      target.drawImage(silhouette, parts.SILHOUETTE[0], parts.SILHOUETTE[1]);
    };
    return bake(figureBox(fighter, 1), paint, flat);
  }

  function drawFighter(fighter: Fighter, { poses, weapons }: Wardrobe): void {
    const { at: [x, y], facing, body, flash, aim } = fighter;
    const height = round(body.rect[3] * fighter.breath);
    const poseKey = (height * 2 + Number(flash)) * facing;
    let pose = poses.get(poseKey);
    if (!pose) {
      const breath = height / body.rect[3];
      const paint = (target: Context): void => parts.figure(target, assets, { ...fighter, breath });
      pose = keep(poses, poseKey, bake(figureBox(fighter, breath), paint, new DOMMatrix().scale(facing, 1)));
    }
    copy(pose, x, y);

    // The tip is 87 pixels from the grip.
    const step = round(aim * 87);
    let held = weapons.get(step * 4 + facing);
    if (!held) {
      const aimed = new DOMMatrix().scale(facing, 1).rotate(((step / 87) * 180) / PI);
      const paint = (target: Context): void => parts.weapon(target, assets, fighter);
      held = keep(weapons, step * 4 + facing, bake([-30, -19, 115, 38], paint, aimed));
    }
    copy(held, x + 4 * facing, y - 36);
  }

  function drawPlate(fighter: Fighter, wardrobe: Wardrobe): void {
    const [x, y] = fighter.plate;
    if (wardrobe.label === fighter.label) {
      copy((wardrobe.plate ??= bake([0, 0, 120, 30], (target) => parts.plate(target, fighter))), x, y);
    } else {
      // While the life counts down, a bake would be used once.
      wardrobe.label = fighter.label;
      wardrobe.plate?.image.close();
      wardrobe.plate = undefined;
      ctx.setTransform(1, 0, 0, 1, round(x), round(y));
      parts.plate(ctx, fighter);
      ctx.resetTransform();
    }
    for (const [index, badge] of fighter.badges.entries()) {
      let kept = wardrobe.badges[index];
      if (kept?.turns !== badge.turns) {
        kept?.baked.image.close();
        const size = round(badge.size);
        const paint = (target: Context): void => parts.badge(target, assets, { ...badge, size });
        kept = wardrobe.badges[index] = { turns: badge.turns, baked: bake([0, -1, size + 2, size + 2], paint) };
      }
      copy(kept.baked, badge.at[0], badge.at[1]);
    }
  }

  function drawArena({ fighters, obstacles, puffs, sparks, numbers }: Arena): void {
    for (const [index, fighter] of fighters.entries()) {
      const wardrobe = (wardrobes[index] ??= dress(fighter));
      const { at: [x, y], facing } = fighter;
      copy(wardrobe.mark, x, y);
      copy(wardrobe.shadows.get(facing) ?? keep(wardrobe.shadows, facing, bakeShadow(fighter, wardrobe)), x, y);
    }
    for (const thing of [...obstacles, ...fighters].toSorted((a, b) => a.depth - b.depth)) {
      if ("body" in thing) drawFighter(thing, wardrobes[fighters.indexOf(thing)]!);
      else ctx.drawImage(images[thing.picture]!, round(thing.at[0]), round(thing.at[1]));
    }
    for (const puff of puffs) {
      ctx.globalAlpha = puff.alpha;
      copy(puffLook(puff), puff.at[0], puff.at[1]);
    }
    ctx.globalAlpha = 1;
    for (const spark of sparks) {
      if (spark.alpha > 0) copy(sparkLook(spark), spark.at[0], spark.at[1]);
    }
    fighters.forEach((fighter, index) => drawPlate(fighter, wardrobes[index]!));
    for (const { text, at, alpha } of numbers) {
      const look =
        numberLooks.get(text) ??
        keep(numberLooks, text, bake([-9 * text.length, -22, 18 * text.length, 26], (target) => parts.number(target, text)));
      ctx.globalAlpha = alpha;
      copy(look, at[0], at[1]);
    }
    ctx.globalAlpha = 1;
  }

  function drawScroll(view: Scroll): void {
    const { origin: [x, y], columns, tiles } = view;
    const side = TILE * view.zoom;
    const [firstColumn, firstRow, endColumn, endRow] = tilesInView(view);
    for (let row = firstRow; row < endRow; row++) {
      const top = round(y + row * side);
      const height = round(y + (row + 1) * side) - top;
      for (let column = firstColumn; column < endColumn; column++) {
        const left = round(x + column * side);
        const width = round(x + (column + 1) * side) - left;
        const tile = tiles[row * columns + column]!;
        const key = (tile * 256 + width) * 256 + height;
        const look = tileLooks.get(key) ?? keep(tileLooks, key, bakeCell(assets.tiles, [tile * TILE, 0], TILE, width, height));
        ctx.drawImage(look.image, left, top);
      }
    }
  }

  function drawSwarm({ bees }: Swarm): void {
    for (const { x, y, angle } of bees) {
      copy(beeLooks[round((angle / (2 * PI) + 1) * BEE_ANGLES) % BEE_ANGLES]!, x + BEE / 2, y + BEE / 2);
    }
  }

  /** Nothing repeats, so all that can be saved is `save` and `restore`. */
  function drawChaos({ draws }: Chaos): void {
    for (const { figure, picture, at, size: [width, height], angle, color, alpha } of draws) {
      const cos = figure === "circle" ? 1 : Math.cos(angle);
      const sin = figure === "circle" ? 0 : Math.sin(angle);
      ctx.setTransform(cos, sin, -sin, cos, at[0], at[1]);
      ctx.globalAlpha = alpha;
      if (figure === "circle") {
        parts.disc(ctx, 0, 0, width / 2, color);
      } else if (figure === "sprite") {
        ctx.drawImage(images[picture]!, -width / 2, -height / 2, width, height);
      } else {
        ctx.fillStyle = parts.css(color);
        ctx.fillRect(-width / 2, -height / 2, width, height);
      }
    }
    ctx.resetTransform();
    ctx.globalAlpha = 1;
  }

  if (sample.kind === "arena") {
    sample.sparks.forEach(sparkLook);
    sample.puffs.forEach(puffLook);
  } else if (sample.kind === "swarm") {
    const paint = (target: Context): void => target.drawImage(images[assets.bee]!, -BEE / 2, -BEE / 2);
    for (let step = 0; step < BEE_ANGLES; step++) {
      beeLooks.push(bake([-BEE / 2, -BEE / 2, BEE, BEE], paint, new DOMMatrix().rotate((360 * step) / BEE_ANGLES)));
    }
  }

  return (frame) => {
    // The map is opaque, and covers the last frame.
    if (frame.kind === "scroll") return drawScroll(frame);
    ctx.clearRect(0, 0, WIDTH, HEIGHT);
    if (frame.kind === "arena") drawArena(frame);
    else if (frame.kind === "swarm") drawSwarm(frame);
    else if (frame.kind === "chaos") drawChaos(frame);
  };
}
