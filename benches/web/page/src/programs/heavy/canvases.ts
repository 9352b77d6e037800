// Pages of many small canvases. Only the first one's picture is checked.

import { type Context, bitmap, context2d, newCanvas } from "../../assets.js";
import { noise, timeAt, wander } from "../motion.js";
import type { Simulate } from "../program.js";
import { backdrop, colorOf, face } from "../scenery.js";

function open(container: HTMLElement, count: number, width: number, height: number): Context[] {
  return Array.from({ length: count }, () => context2d(container.appendChild(newCanvas(width, height))));
}

/** 50 canvases that each show a few cells of one 2048 px atlas. */
export async function sharedAtlas(container: HTMLDivElement): Promise<Simulate> {
  const [columns, cell, side, each] = [32, 64, 160, 4];
  const corner = (index: number): [number, number] => [(index % columns) * cell, Math.floor(index / columns) * cell];
  const atlas = bitmap(columns * cell, columns * cell, (ctx) => {
    for (let index = 0; index < columns ** 2; index++) face(ctx, ...corner(index), cell, index);
  });
  const cards = open(container, 50, side, side);
  return (frame) => {
    const things = wander(cards.length * each, side - cell, side - cell, frame, 20);
    const pose = (frame >> 3) % 4;
    return () => {
      for (const [card, ctx] of cards.entries()) {
        ctx.clearRect(0, 0, side, side);
        for (let index = card * each; index < (card + 1) * each; index++) {
          const { x, y } = things[index]!;
          ctx.drawImage(atlas, ...corner(4 * index + pose), cell, cell, Math.round(x), Math.round(y), cell, cell);
        }
      }
    };
  };
}

/** 500 sparklines, each on a canvas of its own. */
export async function smallCanvases(container: HTMLDivElement): Promise<Simulate> {
  const [width, height, points] = [96, 32, 13];
  const cells = open(container, 500, width, height);
  return (frame) => {
    const time = timeAt(frame);
    const series = cells.map((_, cell) =>
      Array.from({ length: points }, (__, at) => 0.5 + 0.4 * noise(at, cell) * Math.sin(at + cell + time / 9)),
    );
    return () => {
      for (const [cell, ctx] of cells.entries()) {
        backdrop(ctx, width, height);
        ctx.strokeStyle = colorOf(cell);
        ctx.beginPath();
        for (const [at, value] of series[cell]!.entries()) ctx.lineTo((width * at) / (points - 1), height * value);
        ctx.stroke();
      }
    };
  };
}
