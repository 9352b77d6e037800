// Matter.js: 500 bodies that tumble in a box, drawn by its own renderer.

import type Matter from "matter-js";

import { COLORS, INK } from "../art.js";
import { HEIGHT, WIDTH, thingsAt } from "../libraries/stage.js";
import type { Simulate } from "../program.js";
import { loadClassic } from "./classic.js";

const BODIES = 500;

export default async function matter(element: HTMLDivElement): Promise<Simulate> {
  const { Bodies, Composite, Engine, Render } = await loadClassic<typeof Matter>("matter-js", "Matter");
  const engine = Engine.create();
  const bodies = thingsAt(BODIES, 0).map(({ x, y, angle, look }) => {
    const options = { angle, restitution: 0.6, render: { fillStyle: COLORS[look], strokeStyle: INK, lineWidth: 1 } };
    if (look % 3 === 0) return Bodies.circle(x, y, 8 + look, options);
    return look % 3 === 1 ? Bodies.rectangle(x, y, 24, 16, options) : Bodies.polygon(x, y, 3 + look, 12, options);
  });
  const wall = (x: number, y: number, width: number, height: number): Matter.Body =>
    Bodies.rectangle(x, y, width, height, { isStatic: true });
  const floors = [-90, HEIGHT + 90].map((y) => wall(WIDTH / 2, y, WIDTH, 200));
  const sides = [-90, WIDTH + 90].map((x) => wall(x, HEIGHT / 2, 200, HEIGHT));
  Composite.add(engine.world, [...bodies, ...floors, ...sides]);
  const render = Render.create({ element, engine, options: { width: WIDTH, height: HEIGHT, wireframes: false } });
  return (frame) => {
    Object.assign(engine.gravity, { x: Math.sin(frame / 30), y: Math.cos(frame / 30) });
    Engine.update(engine, 16);
    return () => Render.world(render);
  };
}
