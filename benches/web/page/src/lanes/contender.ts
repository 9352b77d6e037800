// Every renderer, behind one interface.

export interface Contender {
  /** The canvases that a user would see, the main one first. */
  canvases(): HTMLCanvasElement[];
  /** Simulates a frame and queues it. This is never timed. */
  simulate(frame: number): void;
  /** Draws the oldest frame in the queue. */
  draw(): void | Promise<void>;
  /** What there is to check of `frame`, which it drew last. */
  inspect(frame: number): Promise<Inspection>;
  close?(): void;
}

export interface Inspection {
  picture: ImageData;
  /** For a backend of ours: its name, and the same frame with nothing baked. */
  ours?: { backend: string; direct: Uint8Array };
  stats?: unknown;
  /** What the drop-in says of the frame. */
  explanation?: string;
  /** Why its times mean nothing, whatever the picture. */
  fault?: string;
}
