import { type Explanation, type Stats, addStats, explanation, noStats } from "../report.js";
import type { Backend } from "./create.js";
import { type DrawList, Picture, RECORDING } from "./draw-list.js";
import type { FontFile, Recording } from "./recording.js";

/** The Rust half, where each method is documented. */
export interface Player {
  setImage(id: number, source: unknown): void;
  setFont(id: number, file: Uint8Array): void;
  setPicture(id: number, tape: Float64Array, strings: string[], assets: Uint32Array): void;
  release(id: number): void;
  resize(width: number, height: number, pixelRatio: number): void;
  record(tape: Float64Array, strings: string[], assets: Uint32Array): void;
  render(): Float64Array;
  prewarm(milliseconds: number): boolean;
  explain(): Float64Array;
  free(): void;
}

/** Draws lists on one canvas, each the way that is cheapest there. */
export class Renderer {
  private readonly ids = new Map<object, number>();
  private readonly freeIds: number[] = [];
  private size = "";

  constructor(
    readonly canvas: HTMLCanvasElement | OffscreenCanvas,
    readonly backend: Backend,
    private player: Player | undefined,
    /** Device pixels for each unit of a list. */
    public pixelRatio: number,
  ) {}

  /** Vue makes no object with a tag of its own reactive. */
  get [Symbol.toStringTag](): string {
    return "Renderer";
  }

  /** Draws one frame, at the size that the canvas has now. */
  render(list: DrawList): Stats {
    return addStats(noStats(), this.record(list).render());
  }

  /** Bakes what `sample` would draw. With a limit in milliseconds, call it until it returns true. */
  prewarm(sample: DrawList, milliseconds = Infinity): boolean {
    return this.record(sample).prewarm(milliseconds);
  }

  /** How the last list was drawn, and why. */
  explain(): Explanation {
    return explanation([this.open().explain()]);
  }

  /** Forgets an asset, and what was baked from it. Call it too when a canvas or a video changes. */
  release(asset: CanvasImageSource | FontFile | Picture): void {
    const id = this.ids.get(asset);
    if (id === undefined) return;
    this.open().release(id);
    this.ids.delete(asset);
    this.freeIds.push(id);
    // A picture holds what its images showed, so it is taken in again when it is next drawn.
    for (const other of this.ids.keys())
      if (other instanceof Picture && other[RECORDING].assets.has(asset)) this.release(other);
  }

  /** Frees all that it holds. */
  dispose(): void {
    this.player?.free();
    this.player = undefined;
    this.ids.clear();
  }

  private open(): Player {
    if (!this.player) throw new Error("prebake: the renderer has been disposed");
    return this.player;
  }

  private record(list: DrawList): Player {
    const [player, recording] = [this.open(), list[RECORDING]];
    const size = [this.canvas.width, this.canvas.height, this.pixelRatio] as const;
    if (size.join() !== this.size) player.resize(...size);
    this.size = size.join();
    player.record(recording.view(), recording.strings, this.idsOf(recording));
    return player;
  }

  private idsOf({ assets }: Recording): Uint32Array {
    return Uint32Array.from(assets.keys(), (asset) => this.idOf(asset));
  }

  private idOf(asset: object): number {
    let id = this.ids.get(asset);
    if (id !== undefined) return id;
    const picture = asset instanceof Picture ? asset[RECORDING] : undefined;
    const inside = picture && this.idsOf(picture);
    id = this.freeIds.at(-1) ?? this.ids.size;
    if (picture && inside) this.open().setPicture(id, picture.view(), picture.strings, inside);
    else if (asset instanceof ArrayBuffer || asset instanceof Uint8Array)
      this.open().setFont(id, new Uint8Array(asset));
    else this.open().setImage(id, asset);
    this.freeIds.pop();
    this.ids.set(asset, id);
    return id;
  }
}
