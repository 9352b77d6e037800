// The programs by name. `xtask/src/bench/scenes.rs` lists the same. None is loaded until it is asked
// for, since a library must load after `install`.

import type { Library, Script } from "./program.js";

export const SCRIPTS: Record<string, () => Promise<{ default: () => Promise<Script> }>> = {
  sprites: () => import("./habits/sprites.js"),
  svg: () => import("./habits/svg.js"),
  glow: () => import("./habits/glow.js"),
  sparks: () => import("./habits/sparks.js"),
  pins: () => import("./habits/pins.js"),
  avatars: () => import("./habits/avatars.js"),
  filters: () => import("./habits/filters.js"),
  graph: () => import("./habits/graph.js"),
  trails: () => import("./habits/trails.js"),
  polygons: () => import("./habits/polygons.js"),
  legacy: () => import("./legacy/script.js"),
};

export const LIBRARIES: Record<string, () => Promise<{ default: Library }>> = {
  konva: () => import("./libraries/konva.js"),
  fabric: () => import("./libraries/fabric.js"),
  phaser: () => import("./libraries/phaser.js"),
  chartjs: () => import("./libraries/chartjs.js"),
  "leaflet-pan": () => import("./libraries/leaflet-pan.js"),
  "leaflet-live": () => import("./libraries/leaflet-live.js"),
  p5: () => import("./libraries/p5.js"),
};

export function isProgram(scene: string): boolean {
  return scene in SCRIPTS || scene in LIBRARIES;
}
