// A frame as plain data. Each field is documented in `benches/scenes`, which simulates it.

export const WIDTH = 1920;
export const HEIGHT = 1038;
export const TILE = 32;
export const BEE = 26;

export type Point = [x: number, y: number];
export type Rect = [x: number, y: number, width: number, height: number];
/** An index into `Assets.images`. */
export type Picture = number;

export interface Part {
  picture: Picture;
  rect: Rect;
}

export interface Badge {
  picture: Picture;
  at: Point;
  size: number;
  value: string;
  turns: string;
}

export interface Fighter {
  at: Point;
  depth: number;
  facing: number;
  body: Part;
  hat: Part;
  breath: number;
  flash: boolean;
  weapon: Picture;
  aim: number;
  skin: number;
  team: number;
  label: string;
  health: number;
  plate: Point;
  badges: Badge[];
}

export interface Obstacle {
  picture: Picture;
  at: Point;
  depth: number;
}

export interface Arena {
  kind: "arena";
  obstacles: Obstacle[];
  fighters: Fighter[];
  sparks: { at: Point; radius: number; color: number; alpha: number; age: number }[];
  puffs: { source: Point; at: Point; size: number; alpha: number }[];
  numbers: { text: string; at: Point; alpha: number }[];
}

export interface Scroll {
  kind: "scroll";
  origin: Point;
  zoom: number;
  columns: number;
  tiles: number[];
}

export interface Swarm {
  kind: "swarm";
  bees: { x: number; y: number; angle: number }[];
}

export interface Chaos {
  kind: "chaos";
  draws: {
    figure: "sprite" | "circle" | "rect";
    picture: Picture;
    at: Point;
    size: Point;
    angle: number;
    color: number;
    alpha: number;
  }[];
}

export interface Cards {
  kind: "cards";
  cards: { at: Point; color: number; text: string }[];
}

export interface Blurs {
  kind: "blurs";
  panels: [deviation: number, discs: [at: Point, radius: number, color: number][]][];
}

export type Frame = Arena | Scroll | Swarm | Chaos | Cards | Blurs;

/** Draws frames, one after another. */
export type Program = (frame: Frame) => void;

/** The columns and rows of a map that are in view: each first one, and the one after the last. */
export function tilesInView({ origin: [x, y], zoom, columns, tiles }: Scroll): Rect {
  const side = TILE * zoom;
  return [
    Math.max(0, Math.floor(-x / side)),
    Math.max(0, Math.floor(-y / side)),
    Math.min(columns, Math.ceil((WIDTH - x) / side)),
    Math.min(tiles.length / columns, Math.ceil((HEIGHT - y) / side)),
  ];
}
