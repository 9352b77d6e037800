// Two.js: 800 moving stars, discs and rounded squares, which turn and pulse.

import Two from "two.js";

import { COLORS, INK } from "../art.js";
import { HEIGHT, WIDTH, moving, thingsAt } from "../libraries/stage.js";
import type { Simulate } from "../program.js";

const SHAPES = 800;

export default async function two(container: HTMLDivElement): Promise<Simulate> {
  const stage = new Two({ type: Two.Types.canvas, width: WIDTH, height: HEIGHT }).appendTo(container);
  const makers = [
    () => stage.makeStar(0, 0, 14, 28, 5),
    () => stage.makeCircle(0, 0, 10),
    () => stage.makeRoundedRectangle(0, 0, 22, 22, 5),
  ];
  const shapes = thingsAt(SHAPES, 0).map(({ look }) =>
    Object.assign(makers[look % makers.length]!(), { fill: COLORS[look], stroke: INK, linewidth: 2 }),
  );
  return moving(SHAPES, (things) => {
    things.forEach(({ x, y, angle }, index) => {
      Object.assign(shapes[index]!, { rotation: angle, scale: 1 + 0.2 * Math.sin(3 * angle) }).position.set(x, y);
    });
    stage.update();
  });
}
