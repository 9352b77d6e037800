// PixiJS 8 by its own performance advice: a retained scene of batched sprites and no Graphics,
// bitmap text where text changes, particle containers for the crowds, and only the tiles in view.

import { BitmapFont, BitmapText, Container, ImageSource, Matrix, Particle, ParticleContainer } from "pixi.js";
import { Rectangle, Sprite, Texture, WebGLRenderer } from "pixi.js";

import { type Assets, type Context, bitmap } from "../assets.js";
import { BEE, HEIGHT, TILE, WIDTH, tilesInView } from "../frame.js";
import type { Arena, Chaos, Fighter, Frame, Program, Rect, Scroll, Swarm } from "../frame.js";
import * as parts from "./parts.js";

const DISC = 64;
const PLATE_FONT = { fontFamily: "plate", fontSize: (11 * 4) / 3 };
const NUMBER_FONT = { fontFamily: "number", fontSize: 24 };
/** How far the middle of a line of Inter is above its baseline, in ems. */
const MIDDLE = 0.364;

/** What every scene is built from. */
interface Kit {
  stage: Container;
  assets: Assets;
  textures: Texture[];
  disc: Texture;
}

function texture(resource: ImageBitmap, autoGenerateMipmaps: boolean): Texture {
  return new Texture({ source: new ImageSource({ resource, autoGenerateMipmaps }) });
}

/** A sprite of what `paint` draws within `box`, anchored at the origin. */
function painted([x, y, width, height]: Rect, paint: (ctx: Context) => void): Sprite {
  const image = bitmap(width, height, (ctx) => {
    ctx.translate(-x, -y);
    paint(ctx);
  });
  return new Sprite({ texture: texture(image, false), anchor: { x: -x / width, y: -y / height } });
}

function cell({ source }: Texture, x: number, y: number, side: number): Texture {
  return new Texture({ source, frame: new Rectangle(x, y, side, side) });
}

function place(sprite: Sprite, [x, y, width, height]: Rect): Sprite {
  sprite.position.set(x, y);
  sprite.setSize(width, height);
  return sprite;
}

/** Adds a container of particles, and returns a way to have exactly so many in it. */
function crowd(parent: Container, look: Texture, anchor: number, dynamic: string[]): (count: number) => Particle[] {
  const dynamicProperties = Object.fromEntries(dynamic.map((name) => [name, true]));
  const container = parent.addChild(new ParticleContainer({ texture: look, dynamicProperties }));
  const pool: Particle[] = [];
  return (count) => {
    if (container.particleChildren.length !== count) {
      while (pool.length < count) pool.push(new Particle({ texture: look, anchorX: anchor, anchorY: anchor }));
      container.particleChildren = pool.slice(0, count);
      container.update();
    }
    return pool;
  };
}

/** Builds one fighter's objects in the three layers, and returns what updates them. */
function actor({ assets, textures }: Kit, first: Fighter, [floor, world, hud]: Container[]): (fighter: Fighter) => void {
  const mark = painted([-45, -24, 90, 48], (ctx) => parts.mark(ctx, first.team));
  const shadow = painted(parts.SILHOUETTE, (ctx) =>
    ctx.drawImage(parts.silhouette(assets, first), parts.SILHOUETTE[0], parts.SILHOUETTE[1]),
  );
  const cast = new Container({ alpha: 0.55, children: [shadow] });
  cast.setFromMatrix(new Matrix().rotate(-Math.PI / 4).scale(1, -0.5));
  floor!.addChild(mark, cast);

  const body = new Sprite(textures[first.body.picture]);
  const flash = new Sprite({ texture: body.texture, blendMode: "add" });
  const hat = place(new Sprite(textures[first.hat.picture]), first.hat.rect);
  const weapon = painted([-31, -20, 117, 40], (ctx) => parts.weapon(ctx, assets, first));
  weapon.position.set(4, -36);
  const figure = world!.addChild(new Container({ children: [body, flash, hat, weapon] }));

  const label = new BitmapText({ style: PLATE_FONT, anchor: 0.5, x: 60, y: 15 - MIDDLE * PLATE_FONT.fontSize });
  const bar = place(new Sprite({ texture: Texture.WHITE, tint: first.team }), [4, 20, 112, 6]);
  const backing = painted([0, 0, 120, 30], (ctx) => parts.plate(ctx, { ...first, label: "", health: 0 }));
  const plate = hud!.addChild(new Container({ children: [backing, label, bar] }));
  const badges: { turns: string; sprite: Sprite }[] = [];

  return (fighter) => {
    const { at: [x, y], body: { rect }, breath } = fighter;
    for (const object of [mark, cast, figure]) object.position.set(x, y);
    shadow.scale.x = figure.scale.x = fighter.facing;
    figure.zIndex = fighter.depth;
    const breathing: Rect = [rect[0], rect[1] * breath, rect[2], rect[3] * breath];
    place(body, breathing);
    flash.visible = fighter.flash;
    if (fighter.flash) place(flash, breathing);
    hat.y = fighter.hat.rect[1] + rect[1] * (breath - 1);
    weapon.rotation = fighter.aim;
    plate.position.set(fighter.plate[0], fighter.plate[1]);
    label.text = fighter.label;
    bar.width = 112 * fighter.health;
    for (const [index, badge] of fighter.badges.entries()) {
      let kept = badges[index];
      if (kept?.turns !== badge.turns) {
        kept?.sprite.destroy(true);
        const sprite = hud!.addChild(painted([-1, -2, 33, 33], (ctx) => parts.badge(ctx, assets, badge)));
        kept = badges[index] = { turns: badge.turns, sprite };
      }
      kept.sprite.position.set(badge.at[0], badge.at[1]);
    }
  };
}

function arena(kit: Kit, first: Arena): (frame: Arena) => void {
  const { stage, assets, textures } = kit;
  const sheet = textures[assets.puffs]!;
  const puffCells = Array.from({ length: 16 }, (_, at) => cell(sheet, (at % 8) * 20, (at >> 3) * 20, 20));
  const floor = stage.addChild(new Container());
  const world = stage.addChild(new Container({ sortableChildren: true }));
  const puffs = crowd(stage, puffCells[0]!, 0, ["position", "vertex", "uvs", "color"]);
  const sparks = crowd(stage, kit.disc, 0.5, ["position", "vertex", "color"]);
  const hud = stage.addChild(new Container());
  const numbers: BitmapText[] = [];
  for (const { picture, at: [x, y], depth } of first.obstacles) {
    world.addChild(new Sprite({ texture: textures[picture], x, y, zIndex: depth }));
  }
  const actors = first.fighters.map((fighter) => actor(kit, fighter, [floor, world, hud]));

  return (frame) => {
    frame.fighters.forEach((fighter, index) => actors[index]!(fighter));
    const puffPool = puffs(frame.puffs.length);
    frame.puffs.forEach(({ source, at, size, alpha }, index) => {
      const particle = puffPool[index]!;
      particle.texture = puffCells[(source[1] * 8 + source[0]) / 20]!;
      particle.x = at[0];
      particle.y = at[1];
      particle.scaleX = particle.scaleY = size / 20;
      particle.alpha = alpha;
    });
    const sparkPool = sparks(frame.sparks.length);
    frame.sparks.forEach(({ at, radius, color, alpha }, index) => {
      const particle = sparkPool[index]!;
      particle.x = at[0];
      particle.y = at[1];
      particle.scaleX = particle.scaleY = alpha > 0 ? (2 * radius) / DISC : 0;
      // The packed form, ABGR, which spares the setter's colour parsing.
      particle.color = ((alpha * 255) << 24) | ((color & 255) << 16) | (color & 0xff00) | (color >> 16);
    });
    numbers.forEach((number, index) => (number.visible = index < frame.numbers.length));
    frame.numbers.forEach(({ text, at, alpha }, index) => {
      const number = (numbers[index] ??= stage.addChild(new BitmapText({ style: NUMBER_FONT, anchor: 0.5 })));
      number.text = text;
      number.alpha = alpha;
      number.position.set(at[0], at[1] - MIDDLE * NUMBER_FONT.fontSize);
    });
  };
}

function scroll({ stage, assets }: Kit): (frame: Scroll) => void {
  // Each tile gets a border of its own pixels, so that its neighbours do not bleed in.
  const [source, pitch] = [assets.images[assets.tiles]!, TILE + 2];
  const count = source.width / TILE;
  const padded = bitmap(count * pitch, pitch, (ctx) => {
    for (let tile = 0; tile < count; tile++) {
      ctx.drawImage(source, tile * TILE, 0, TILE, TILE, tile * pitch, 0, pitch, pitch);
      ctx.drawImage(source, tile * TILE, 0, TILE, TILE, tile * pitch + 1, 1, TILE, TILE);
    }
  });
  const sheet = texture(padded, false);
  const cells = Array.from({ length: count }, (_, tile) => cell(sheet, tile * pitch + 1, 1, TILE));
  const tiles = crowd(stage, cells[0]!, 0, ["position", "uvs"]);
  return (view) => {
    const [firstColumn, firstRow, endColumn, endRow] = tilesInView(view);
    const pool = tiles((endColumn - firstColumn) * (endRow - firstRow));
    let next = 0;
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const particle = pool[next++]!;
        particle.texture = cells[view.tiles[row * view.columns + column]!]!;
        particle.x = column * TILE;
        particle.y = row * TILE;
      }
    }
    stage.position.set(view.origin[0], view.origin[1]);
    stage.scale.set(view.zoom);
  };
}

function swarm({ stage, assets, textures }: Kit): (frame: Swarm) => void {
  const particles = crowd(stage, textures[assets.bee]!, 0.5, ["position", "rotation"]);
  return ({ bees }) => {
    const pool = particles(bees.length);
    for (let index = 0; index < bees.length; index++) {
      const bee = bees[index]!;
      const particle = pool[index]!;
      particle.x = bee.x + BEE / 2;
      particle.y = bee.y + BEE / 2;
      particle.rotation = bee.angle;
    }
  };
}

function chaos({ stage, textures, disc }: Kit): (frame: Chaos) => void {
  const sprites: Sprite[] = [];
  return ({ draws }) =>
    draws.forEach(({ figure, picture, at, size, angle, color, alpha }, index) => {
      const sprite = (sprites[index] ??= stage.addChild(new Sprite({ anchor: 0.5 })));
      sprite.texture = figure === "sprite" ? textures[picture]! : figure === "circle" ? disc : Texture.WHITE;
      sprite.position.set(at[0], at[1]);
      sprite.setSize(size[0], size[figure === "circle" ? 0 : 1]);
      sprite.rotation = angle;
      sprite.tint = figure === "sprite" ? 0xffffff : color;
      sprite.alpha = alpha;
    });
}

/** `first` is the scene's first frame, from which its objects are built. */
export async function pixi(canvas: HTMLCanvasElement, assets: Assets, first: Frame): Promise<[Program, () => void]> {
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, width: WIDTH, height: HEIGHT, backgroundAlpha: 0, antialias: false });
  const chars = [[" ", "~"]];
  const outlined = { fontWeight: "bold", stroke: { color: 0xb3203c, width: 4, join: "round" } } as const;
  BitmapFont.install({ name: "plate", chars, style: { ...PLATE_FONT, fontFamily: "Inter", fill: "white" } });
  BitmapFont.install({ name: "number", chars, style: { ...NUMBER_FONT, fontFamily: "Inter", fill: "white", ...outlined } });

  const kit: Kit = {
    stage: new Container({ eventMode: "none" }),
    assets,
    // Only what is shown far below its size gains from mipmaps.
    textures: assets.images.map((image) => texture(image, image.height > 40)),
    disc: texture(bitmap(DISC, DISC, (ctx) => parts.disc(ctx, DISC / 2, DISC / 2, DISC / 2, 0xffffff)), true),
  };
  if (first.kind === "cards" || first.kind === "blurs") throw new Error("this rival has no blurs");
  const update = (first.kind === "arena" ? arena(kit, first) : { scroll, swarm, chaos }[first.kind](kit)) as Program;
  const draw: Program = (frame) => {
    update(frame);
    renderer.render(kit.stage);
  };
  const close = (): void => {
    BitmapFont.uninstall("plate");
    BitmapFont.uninstall("number");
    renderer.destroy();
  };
  return [draw, close];
}
