// What the graph programs share.

import { HEIGHT, WIDTH, thingsAt } from "../libraries/stage.js";

/** Pairs of indices that join each of so many things to its nearest two, as a layout would leave them. */
export function links(count: number): [number, number][] {
  const things = thingsAt(count, 0);
  return things.flatMap((from, source) => {
    const distances = things.map(({ x, y }, target) => ({ target, distance: Math.hypot(x - from.x, y - from.y) }));
    const nearest = distances.toSorted((a, b) => a.distance - b.distance).slice(1, 3);
    return nearest.map(({ target }): [number, number] => [source, target]);
  });
}

/** For a library that takes its size from its container. */
export function sized(container: HTMLElement): HTMLElement {
  Object.assign(container.style, { width: `${WIDTH}px`, height: `${HEIGHT}px`, position: "relative" });
  return container;
}
