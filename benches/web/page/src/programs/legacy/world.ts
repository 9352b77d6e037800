// The fight as plain data: 30 fighters, 116 badges, 48 obstacles and 38 flames.

import { HEIGHT, WIDTH } from "../../frame.js";
import { LOOKS, TAU, noise, timeAt } from "../motion.js";

export const FIGHTERS = 30;
const OBSTACLES = 48;
const FLAMES = 38;
/** The frames of a turn, in which one fighter walks and another is hurt. */
const TURN = 40;
const STRIDE = 70;

export interface Badge {
  look: number;
  value: number;
  turns: number;
}

export interface Fighter {
  id: number;
  /** Its feet. */
  x: number;
  y: number;
  /** Its team and its weapon. Its body is its own. */
  look: number;
  hat: number;
  facing: number;
  /** Its parts breathe out of phase: the body stretches, the hat bobs and the weapon sways. */
  stretch: number;
  bob: number;
  aim: number;
  life: number;
  badges: Badge[];
}

export interface Obstacle {
  /** The middle of its base. */
  x: number;
  y: number;
  look: number;
}

export interface Flame {
  x: number;
  y: number;
  cell: number;
  alpha: number;
}

export interface World {
  fighters: Fighter[];
  obstacles: Obstacle[];
  /** Both of those, the farthest first. */
  standing: (Fighter | Obstacle)[];
  flames: Flame[];
}

/** A place in a cell of a grid over the field, so that things seldom hide one another. */
function place(index: number, columns: number, rows: number, salt: number): { x: number; y: number } {
  return {
    x: 100 + ((WIDTH - 200) * ((index % columns) + 0.8 * noise(index, salt))) / columns,
    y: 220 + ((HEIGHT - 230) * (Math.floor(index / columns) + 0.8 * noise(index, salt + 1))) / rows,
  };
}

function fighterAt(id: number, time: number): Fighter {
  // How many turns it has had, counting the part of one under way.
  const turns = (offset: number): number => {
    const since = time / TURN + FIGHTERS - ((id + offset) % FIGHTERS);
    return Math.floor(since / FIGHTERS) + Math.min(1, since % FIGHTERS) - 1;
  };
  const [walks, wounds] = [turns(0), turns(FIGHTERS / 2)];
  const way = id % 2 ? 1 : -1;
  const breath = (lag: number): number => Math.sin(time * (0.06 + 0.02 * noise(id, 12)) + TAU * noise(id, 13) - lag);
  const home = place(id, 6, 5, 10);
  return {
    id,
    x: home.x + way * STRIDE * (1 - Math.abs((walks % 2) - 1)),
    y: home.y,
    look: Math.floor(LOOKS * noise(id, 15)),
    hat: (id + Math.floor(id / LOOKS)) % LOOKS,
    facing: Math.ceil(walks) % 2 ? way : -way,
    stretch: 1 + 0.03 * breath(0),
    bob: 4 * breath(0.9),
    aim: 0.12 * breath(2.1),
    life: 1000 - (Math.round(400 * noise(id, 14) + 60 * wounds) % 900),
    badges: Array.from({ length: id < 4 ? 3 : 4 }, (_, slot) => ({
      look: (id + slot) % LOOKS,
      value: 5 + Math.floor(90 * noise(id, 20 + slot)),
      turns: 9 - ((id + slot + Math.floor(walks)) % 9),
    })),
  };
}

function flameAt(index: number, time: number): Flame {
  const age = (time / 45 + noise(index, 30)) % 1;
  const { x, y } = place(index % 4, 2, 2, 31);
  return { x: x + 50 * noise(index, 33), y: y - 60 * age, cell: Math.floor(age * 8), alpha: 1 - age * age };
}

export function worldAt(frame: number): World {
  const time = timeAt(frame);
  const fighters = Array.from({ length: FIGHTERS }, (_, id) => fighterAt(id, time));
  const obstacles = Array.from({ length: OBSTACLES }, (_, index) => ({
    ...place(index, 8, 6, 40),
    look: Math.floor(LOOKS * noise(index, 42)),
  }));
  return {
    fighters,
    obstacles,
    standing: [...fighters, ...obstacles].toSorted((a, b) => a.y - b.y),
    flames: Array.from({ length: FLAMES }, (_, index) => flameAt(index, time)),
  };
}
