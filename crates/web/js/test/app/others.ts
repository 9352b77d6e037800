// The parts that have wasm of their own.

import { newCanvas, pixelOf, report } from "./report.js";

import { type Backend, DrawList, createRenderer } from "prebake";
import { createGovernor } from "prebake/frames";

async function draw(backend: Backend): Promise<string> {
  const [canvas, list] = [newCanvas(), new DrawList()];
  list.rect(0, 0, 10, 10, "teal");
  (await createRenderer(canvas, { backend })).render(list);
  return pixelOf(canvas);
}

void Promise.all([draw("canvas2d"), draw("cpu"), createGovernor(() => {})]).then(([canvas2d, cpu]) =>
  report({ canvas2d, cpu }),
);
