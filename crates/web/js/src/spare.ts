/** Among a context's attributes, this marks it as prebake's own, which `install` leaves unplanned. */
export const OWN = { prebake: true };

/** A context that nobody sees. */
export function ownContext(
  canvas: HTMLCanvasElement | OffscreenCanvas = new OffscreenCanvas(1, 1),
  attributes: CanvasRenderingContext2DSettings = {},
): CanvasRenderingContext2D {
  return (canvas as HTMLCanvasElement).getContext("2d", { ...attributes, ...OWN })!;
}
