// Fabric: 600 moving objects, each of which it keeps in a cache canvas.

import { Canvas, Circle, type FabricObject, Rect, Triangle } from "fabric";

import { COLORS, INK } from "../art.js";
import type { Simulate } from "../program.js";
import { HEIGHT, WIDTH, moving, thingsAt } from "./stage.js";

const OBJECTS = 600;

function shape(look: number): FabricObject {
  const style = { fill: COLORS[look], stroke: INK, strokeWidth: 2 };
  if (look % 3 === 0) return new Rect({ ...style, width: 36, height: 26, rx: 5, ry: 5 });
  if (look % 3 === 1) return new Circle({ ...style, radius: 15 });
  return new Triangle({ ...style, width: 32, height: 30 });
}

export default async function fabric(container: HTMLDivElement): Promise<Simulate> {
  const element = container.appendChild(document.createElement("canvas"));
  const canvas = new Canvas(element, { width: WIDTH, height: HEIGHT, backgroundColor: "#f6f4ee" });
  const objects = thingsAt(OBJECTS, 0).map(({ look }) => shape(look));
  canvas.add(...objects);
  return moving(OBJECTS, (things) => {
    things.forEach(({ x, y }, index) => objects[index]!.set({ left: x, top: y }).setCoords());
    canvas.requestRenderAll();
  });
}
