// Konva: 300 moving cards, each with a shadow, a dot and a text.

import Konva from "konva";

import { COLORS, INK } from "../art.js";
import type { Simulate } from "../program.js";
import { HEIGHT, WIDTH, moving, thingsAt } from "./stage.js";

const CARDS = 300;

export default async function konva(container: HTMLDivElement): Promise<Simulate> {
  const layer = new Konva.Layer();
  new Konva.Stage({ container, width: WIDTH, height: HEIGHT }).add(layer);
  const cards = thingsAt(CARDS, 0).map(({ look }, index) => {
    const card = new Konva.Group({ offsetX: 45, offsetY: 17 });
    card.add(
      new Konva.Rect({
        width: 90,
        height: 34,
        cornerRadius: 6,
        fill: "white",
        shadowColor: "black",
        shadowBlur: 6,
        shadowOffsetY: 2,
        shadowOpacity: 0.3,
      }),
      new Konva.Circle({ x: 15, y: 17, radius: 6, fill: COLORS[look] }),
      new Konva.Text({ x: 27, y: 11, text: `Task ${index + 1}`, fontSize: 13, fontFamily: "Inter", fill: INK }),
    );
    layer.add(card);
    return card;
  });
  // Konva redraws a layer that has changed by itself, in the next animation frame.
  return moving(CARDS, (things) => things.forEach(({ x, y }, index) => cards[index]!.position({ x, y })));
}
