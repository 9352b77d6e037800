// Cytoscape: 250 moving nodes with labels, and 500 arrows.

import create from "cytoscape";

import { COLORS, INK } from "../art.js";
import { moving, thingsAt } from "../libraries/stage.js";
import type { Simulate } from "../program.js";
import { links, sized } from "./network.js";

const NODES = 250;

export default async function cytoscape(container: HTMLDivElement): Promise<Simulate> {
  const nodes = thingsAt(NODES, 0).map(({ x, y, look }, index) => ({
    data: { id: `n${index}`, color: COLORS[look] },
    position: { x, y },
  }));
  const edges = links(NODES).map(([source, target]) => ({ data: { source: `n${source}`, target: `n${target}` } }));
  const text = { label: "data(id)", color: INK, "font-size": 11, "font-family": "Inter" };
  const graph = create({
    container: sized(container),
    elements: { nodes, edges },
    layout: { name: "preset", fit: false },
    style: [
      { selector: "node", style: { width: 18, height: 18, "background-color": "data(color)", ...text } },
      { selector: "edge", style: { width: 1.5, "curve-style": "bezier", "target-arrow-shape": "triangle" } },
    ],
  });
  return moving(NODES, (things) => void graph.nodes().positions((_, index) => ({ x: things[index]!.x, y: things[index]!.y })));
}
