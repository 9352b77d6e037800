// The game's art, by look or by fighter. Bodies, shadows and obstacles are canvas elements, painted once.

import { BADGES, BODIES, inCanvas, loadImage, loadPngs, painted } from "../art.js";
import { FIGHTERS } from "./world.js";

export const BODY_WIDTH = 90;
export const BODY_HEIGHT = 120;
const HATS = ["crown", "pirate", "straw", "toadstool", "viking", "wizard"];
const WEAPONS = ["sword", "staff", "raygun", "blunderbuss", "sword", "staff"];
const OBSTACLES = ["rock", "bush", "crate", "stump", "oak", "crystal"];

export interface Wardrobe {
  bodies: HTMLCanvasElement[];
  bodyShadows: HTMLCanvasElement[];
  obstacles: HTMLCanvasElement[];
  obstacleShadows: HTMLCanvasElement[];
  hats: HTMLImageElement[];
  weapons: HTMLImageElement[];
  badges: HTMLImageElement[];
  puffs: HTMLImageElement;
}

/** Each fighter has a body in a dye of its own. */
function dyed(image: HTMLImageElement, hue: number): HTMLCanvasElement {
  return painted(BODY_WIDTH, BODY_HEIGHT, (ctx) => {
    ctx.drawImage(image, 0, 0, BODY_WIDTH, BODY_HEIGHT);
    ctx.globalCompositeOperation = "source-atop";
    ctx.fillStyle = `hsla(${hue}, 90%, 55%, 0.2)`;
    ctx.fillRect(0, 0, BODY_WIDTH, BODY_HEIGHT);
  });
}

function silhouette(source: HTMLCanvasElement): HTMLCanvasElement {
  return painted(source.width, source.height, (ctx) => {
    ctx.drawImage(source, 0, 0);
    ctx.globalCompositeOperation = "source-in";
    ctx.fillRect(0, 0, source.width, source.height);
  });
}

/** An obstacle never turns, so its shadow is painted as it falls. */
function flatShadow(source: HTMLCanvasElement): HTMLCanvasElement {
  return painted(source.width, source.height / 2, (ctx) => {
    ctx.globalAlpha = 0.35;
    ctx.scale(1, -0.5);
    ctx.drawImage(silhouette(source), 0, -source.height);
  });
}

export async function loadWardrobe(): Promise<Wardrobe> {
  const animals = await loadPngs(BODIES);
  const bodies = Array.from({ length: FIGHTERS }, (_, id) => dyed(animals[id % animals.length]!, (360 * id) / FIGHTERS));
  const obstacles = (await loadPngs(OBSTACLES)).map((image) => inCanvas(image, image.width, image.height));
  return {
    bodies,
    bodyShadows: bodies.map(silhouette),
    obstacles,
    obstacleShadows: obstacles.map(flatShadow),
    hats: await loadPngs(HATS.map((name) => `hat-${name}`)),
    weapons: await loadPngs(WEAPONS.map((name) => `weapon-${name}`)),
    badges: await loadPngs(BADGES),
    puffs: await loadImage("puffs.png"),
  };
}
