// force-graph: 1,500 moving nodes and 3,000 links.

import type ForceGraph from "force-graph";

import { COLORS } from "../art.js";
import { HEIGHT, WIDTH, moving, thingsAt } from "../libraries/stage.js";
import type { Simulate } from "../program.js";
import { loadClassic } from "./classic.js";
import { links } from "./network.js";

const NODES = 1500;

export default async function forceGraph(container: HTMLDivElement): Promise<Simulate> {
  const Graph = await loadClassic<typeof ForceGraph>("force-graph", "ForceGraph");
  const nodes = thingsAt(NODES, 0).map(({ x, y, look }, id) => ({ id, x, y, color: COLORS[look] }));
  const data = { nodes, links: links(NODES).map(([source, target]) => ({ source, target })) };
  // Its forces would stop by the clock, so the nodes are moved for it.
  const graph = new Graph(container).width(WIDTH).height(HEIGHT).cooldownTicks(0).autoPauseRedraw(false).graphData(data);
  // It takes in its settings on a timer.
  await new Promise((resolve) => setTimeout(resolve, 100));
  graph.zoom(1).centerAt(WIDTH / 2, HEIGHT / 2);
  return moving(NODES, (things) => things.forEach(({ x, y }, index) => Object.assign(nodes[index]!, { x, y })));
}
