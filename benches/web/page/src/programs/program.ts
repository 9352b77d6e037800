// Scenes that are whole Canvas programs, each written as its users would write it.

/** Works out a frame, untimed, and returns the function that draws it. */
export type Simulate = (frame: number) => () => void | Promise<void>;

/** A program that makes its own Canvas calls. */
export interface Script {
  width: number;
  height: number;
  plain(ctx: CanvasRenderingContext2D): Simulate;
  /** The same picture, from looks that are baked once and copied to whole pixels. */
  byHand?(ctx: CanvasRenderingContext2D): Simulate;
}

/** A program that makes its own canvases, or has a library make them, inside `container`. */
export type Library = (container: HTMLDivElement) => Promise<Simulate>;
