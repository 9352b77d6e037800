// Phaser on Canvas: a scrolling tile map, 400 units with labels of which some change, and sparks.

import Phaser from "phaser";

import { BODIES, loadImage, loadPngs } from "../art.js";
import { TAU, noise, timeAt, wander } from "../motion.js";
import type { Simulate } from "../program.js";
import { HEIGHT, WIDTH } from "./stage.js";

const TILE = 32;
const [COLUMNS, ROWS] = [44, 30];
const [MAP_WIDTH, MAP_HEIGHT] = [COLUMNS * TILE, ROWS * TILE];
const UNITS = 400;
/** Every so many units, one has a label. */
const LABELLED = 4;
const SPARKS = 300;
const FOUNTAINS = 5;

function startGame(parent: HTMLElement): Promise<Phaser.Scene> {
  return new Promise((resolve) => {
    const scene = {
      create(this: Phaser.Scene): void {
        resolve(this);
      },
    };
    const quiet = { banner: false, autoFocus: false, audio: { noAudio: true } };
    void new Phaser.Game({ type: Phaser.CANVAS, parent, width: WIDTH, height: HEIGHT, scene, ...quiet });
  });
}

function addMap(scene: Phaser.Scene): void {
  const data = Array.from({ length: ROWS }, (_row, y) =>
    Array.from({ length: COLUMNS }, (_column, x) => Math.floor(8 * noise((y >> 1) * COLUMNS + (x >> 1), 50) ** 2)),
  );
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  map.createLayer(0, map.addTilesetImage("tiles")!);
}

/** Phaser's own emitters are neither seeded nor a function of the frame number. */
function sparkAt(index: number, time: number): { x: number; y: number; age: number } {
  const age = (time / 50 + noise(index, 51)) % 1;
  const [angle, distance] = [TAU * noise(index, 52), age * (40 + 80 * noise(index, 53))];
  const fountain = index % FOUNTAINS;
  return {
    x: MAP_WIDTH * (0.25 + 0.5 * noise(fountain, 54)) + distance * Math.cos(angle),
    y: MAP_HEIGHT * (0.25 + 0.5 * noise(fountain, 55)) + distance * Math.sin(angle),
    age,
  };
}

export default async function phaser(container: HTMLDivElement): Promise<Simulate> {
  const [bodies, tiles, puffs] = await Promise.all([loadPngs(BODIES), loadImage("tiles.png"), loadImage("puffs.png")]);
  const scene = await startGame(container);
  bodies.forEach((image, look) => scene.textures.addImage(BODIES[look]!, image));
  scene.textures.addImage("tiles", tiles);
  scene.textures.addSpriteSheet("puffs", puffs, { frameWidth: 20, frameHeight: 20 });

  addMap(scene);
  const units = wander(UNITS, MAP_WIDTH, MAP_HEIGHT, 0).map(({ look }) => scene.add.sprite(0, 0, BODIES[look]!).setScale(0.2));
  const style = { fontFamily: "Inter", fontSize: 12, color: "#fff", stroke: "#000", strokeThickness: 3 };
  const labels = Array.from({ length: UNITS / LABELLED }, () => scene.add.text(0, 0, "", style).setOrigin(0.5, 1));
  const sparks = Array.from({ length: SPARKS }, () => scene.add.image(0, 0, "puffs", 1).setBlendMode(Phaser.BlendModes.ADD));

  // The game's own loop renders, in the next animation frame.
  return (frame) => {
    const time = timeAt(frame);
    const things = wander(UNITS, MAP_WIDTH, MAP_HEIGHT, frame);
    const flying = sparks.map((_, index) => sparkAt(index, time));
    return () => {
      scene.cameras.main.setScroll(200 + 190 * Math.sin(time / 90), 160 + 150 * Math.cos(time / 120));
      things.forEach(({ x, y }, index) => units[index]!.setPosition(x, y).setFlipX(index % 5 === 0));
      labels.forEach((label, index) => {
        const { x, y } = things[index * LABELLED]!;
        label.setPosition(x, y - 20).setText(`HP ${999 - ((index * 7 + Math.floor((frame + index) / 25)) % 900)}`);
      });
      flying.forEach(({ x, y, age }, index) => sparks[index]!.setPosition(x, y).setAlpha(1 - age).setScale(1 - age / 2));
    };
  };
}
