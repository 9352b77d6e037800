// The programs by name. `xtask/src/bench/scenes.rs` lists the same. None is loaded until it is asked
// for, since a library must load after `install`.

import type { Library, Script } from "./program.js";

/** For a module of several programs: loads the one that is named, as if it were the default export. */
function among<Module>(load: () => Promise<Module>) {
  return <Name extends keyof Module>(name: Name) => async () => ({ default: (await load())[name] });
}

const bitmaps = among(() => import("./heavy/bitmaps.js"));
const canvases = among(() => import("./heavy/canvases.js"));
const interleaved = among(() => import("./heavy/interleaved.js"));
const paths = among(() => import("./heavy/paths.js"));
const styles = among(() => import("./heavy/styles.js"));
const marks = among(() => import("./calls/marks.js"));
const misleading = among(() => import("./awkward/misleading.js"));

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
  "new-bitmaps": bitmaps("newBitmaps"),
  thumbnail: bitmaps("thumbnail"),
  "many-bitmaps": bitmaps("manyBitmaps"),
  "sprites-and-bars": interleaved("spritesAndBars"),
  "read-after-draw": interleaved("readAfterDraw"),
  "scratch-stamps": interleaved("scratchStamps"),
  "growing-path": paths("growingPath"),
  "clipped-cells": paths("clippedCells"),
  "outline-clip": paths("outlineClip"),
  "new-colors": styles("newColors"),
  "new-strings": styles("newStrings"),
  "new-font-sizes": styles("newFontSizes"),
  "rem-fonts": styles("remFonts"),
  "turned-text": styles("turnedText"),
  labels: marks("labels"),
  rings: marks("rings"),
  dots: marks("dots"),
  ticker: misleading("ticker"),
  "pan-and-zoom": misleading("panAndZoom"),
  streaks: misleading("streaks"),
  "progress-bar": misleading("progressBar"),
  radar: () => import("./awkward/radar.js"),
};

export const LIBRARIES: Record<string, () => Promise<{ default: Library }>> = {
  konva: () => import("./libraries/konva.js"),
  fabric: () => import("./libraries/fabric.js"),
  phaser: () => import("./libraries/phaser.js"),
  chartjs: () => import("./libraries/chartjs.js"),
  "leaflet-pan": () => import("./libraries/leaflet-pan.js"),
  "leaflet-live": () => import("./libraries/leaflet-live.js"),
  p5: () => import("./libraries/p5.js"),
  echarts: () => import("./more-libraries/echarts.js"),
  uplot: () => import("./more-libraries/uplot.js"),
  cytoscape: () => import("./more-libraries/cytoscape.js"),
  "vis-network": () => import("./more-libraries/vis-network.js"),
  "force-graph": () => import("./more-libraries/force-graph.js"),
  matter: () => import("./more-libraries/matter.js"),
  two: () => import("./more-libraries/two.js"),
  paper: () => import("./more-libraries/paper.js"),
  "shared-atlas": canvases("sharedAtlas"),
  "small-canvases": canvases("smallCanvases"),
};

export function isProgram(scene: string): boolean {
  return scene in SCRIPTS || scene in LIBRARIES;
}
