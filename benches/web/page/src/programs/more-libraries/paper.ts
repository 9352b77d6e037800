// Paper.js: 400 translucent blobs that move and turn.

import type Paper from "paper";

import { newCanvas } from "../../assets.js";
import { COLORS, INK } from "../art.js";
import { HEIGHT, WIDTH, moving, thingsAt } from "../libraries/stage.js";
import { noise } from "../motion.js";
import type { Simulate } from "../program.js";
import { loadClassic } from "./classic.js";

const BLOBS = 400;
const CORNERS = 7;

export default async function paperJs(container: HTMLDivElement): Promise<Simulate> {
  const scope = await loadClassic<typeof Paper>("paper", "paper");
  const { Path, Point } = scope;
  scope.setup(container.appendChild(newCanvas(WIDTH, HEIGHT)));
  const blobs = thingsAt(BLOBS, 0).map(({ look }, index) => {
    const corner = (at: number): paper.Point => new Point({ angle: (360 * at) / CORNERS, length: 12 + 16 * noise(index, at) });
    const segments = Array.from({ length: CORNERS }, (_, at) => corner(at));
    const blob = new Path({ segments, closed: true, fillColor: `${COLORS[look]}c0`, strokeColor: INK, applyMatrix: false });
    blob.smooth();
    return blob;
  });
  // It redraws a view that has changed by itself, in the next animation frame.
  return moving(BLOBS, (things) =>
    things.forEach(({ x, y, angle }, index) => blobs[index]!.set({ position: [x, y], rotation: (angle * 180) / Math.PI })),
  );
}
