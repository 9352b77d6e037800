// A graph of 3,000 lines and 1,000 outlined dots, all moving.

import { COLORS } from "../art.js";
import { TAU, wander } from "../motion.js";
import type { Script } from "../program.js";
import { HEIGHT, WIDTH, clear, habit } from "./habit.js";

const NODES = 1000;
const LINKS_EACH = 3;

/** Each node is linked to those that start nearest, as after a force layout. */
function links(): [from: number, to: number][] {
  const nodes = wander(NODES, WIDTH, HEIGHT, 0);
  const taken = new Set<number>();
  return nodes.flatMap(({ x, y }, from) => {
    const distances = nodes.map((other) => Math.hypot(other.x - x, other.y - y));
    const free = [...nodes.keys()].filter((to) => to !== from && !taken.has(to * NODES + from));
    const nearest = free.toSorted((a, b) => distances[a]! - distances[b]!).slice(0, LINKS_EACH);
    for (const to of nearest) taken.add(from * NODES + to);
    return nearest.map((to): [number, number] => [from, to]);
  });
}

export default async function graph(): Promise<Script> {
  const edges = links();
  return habit(NODES, (ctx, nodes) => {
    clear(ctx);
    ctx.strokeStyle = "rgba(90, 100, 130, 0.6)";
    ctx.lineWidth = 1;
    for (const [from, to] of edges) {
      ctx.beginPath();
      ctx.moveTo(nodes[from]!.x, nodes[from]!.y);
      ctx.lineTo(nodes[to]!.x, nodes[to]!.y);
      ctx.stroke();
    }
    ctx.strokeStyle = "#fff";
    ctx.lineWidth = 1.5;
    for (const { x, y, look } of nodes) {
      ctx.beginPath();
      ctx.arc(x, y, 5, 0, TAU);
      ctx.fillStyle = COLORS[look]!;
      ctx.fill();
      ctx.stroke();
    }
  });
}
