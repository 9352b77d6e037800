// vis-network: 200 moving nodes, as boxes, ellipses and dots with labels, and 400 curved edges.

import { Network } from "vis-network/standalone";

import { COLORS } from "../art.js";
import { HEIGHT, WIDTH, moving, thingsAt } from "../libraries/stage.js";
import type { Simulate } from "../program.js";
import { links, sized } from "./network.js";

const NODES = 200;
const SHAPES = ["box", "ellipse", "dot"];

export default async function visNetwork(container: HTMLDivElement): Promise<Simulate> {
  const nodes = thingsAt(NODES, 0).map(({ x, y, look }, id) => ({
    id,
    x,
    y,
    label: `Node ${id}`,
    color: COLORS[look],
    shape: SHAPES[look % SHAPES.length],
  }));
  const edges = links(NODES).map(([from, to]) => ({ from, to }));
  const network = new Network(
    sized(container),
    { nodes, edges },
    {
      physics: false,
      nodes: { size: 10, font: { face: "Inter", size: 12 } },
      edges: { smooth: { enabled: true, type: "continuous", roundness: 0.5 } },
    },
  );
  return moving(NODES, (things) => {
    // `moveNode` would start a timer for each.
    const { body } = network as unknown as { body: { nodes: Record<number, { x: number; y: number }> } };
    things.forEach(({ x, y }, id) => Object.assign(body.nodes[id]!, { x, y }));
    network.moveTo({ position: { x: WIDTH / 2, y: HEIGHT / 2 }, scale: 1 });
  });
}
