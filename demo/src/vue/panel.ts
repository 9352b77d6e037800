// The interface beside the canvas: a row for each fighter, and a sliding log.

import { type App, type ShallowRef, createApp } from "vue";

import type { Snapshot } from "./engine.js";

export const ROW = `
  <td :style="{ color: fighter.color }">{{ fighter.name }}</td>
  <td><div class="bar"><div :style="{ width: fighter.life / 9 + '%', background: fighter.color }"></div></div></td>
  <td>{{ fighter.life }}</td><td>{{ fighter.hits }}</td><td>{{ fighter.dealt }}</td><td>{{ fighter.taken }}</td>`;

export const LINE = `
  <small>{{ line.id }}</small> <b :style="{ color: line.from.color }">{{ line.from.name }}</b> hits
  <b :style="{ color: line.to.color }">{{ line.to.name }}</b> with a <i>{{ line.weapon }}</i> for {{ line.damage }}`;

// A row is rendered again only when its version changes. A line is known by its id, not by its
// place, so that a new one adds one element rather than rewriting all 250.
const TEMPLATE = `
  <table><tr v-for="fighter in shown.fighters" :key="fighter.id" v-memo="[fighter.version]">${ROW}</tr></table>
  <ul><li v-for="line in shown.log" :key="line.id" v-memo="[]">${LINE}</li></ul>`;

export function mountPanel(parent: Element, shown: ShallowRef<Snapshot>, template = TEMPLATE): App {
  const app = createApp({ setup: () => ({ shown }), template });
  app.mount(parent);
  return app;
}
