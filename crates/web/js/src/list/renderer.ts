import { type Explanation, type Stats, addStats, explanation, noStats } from "../report.js";
import type { Backend } from "./create.js";
import { type DrawList, Picture, RECORDING } from "./draw-list.js";
import { type FontFile, Recording } from "./recording.js";
import { type Text, type TextStyle, addText } from "./text.js";

/** The size of a text. Places count from the point at which it is drawn. */
export interface TextMeasure {
  /** Of the longest line. */
  width: number;
  height: number;
  /** How far the first line reaches above its baseline, and the last below its own. */
  ascent: number;
  descent: number;
  /** A box around the glyphs. */
  ink: { x: number; y: number; width: number; height: number };
  /** What each line shows, as indices into the string, or into all the spans joined. */
  lines: { start: number; end: number }[];
}

/** An upright line, as high as its line of text. */
export interface Caret {
  x: number;
  /** Of its top. */
  y: number;
  height: number;
}

interface Measured {
  metrics(): Float32Array;
  caret(index: number): Float32Array;
  indexAt(x: number, y: number): Float32Array;
  free(): void;
}

const NO_TEXT = "prebake: this renderer was created with { text: false }, so";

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
  newlyMissing(): string | undefined;
  pick(tape: Float64Array, strings: string[], assets: Uint32Array, rect: Float32Array): string[];
  measure(tape: Float64Array, strings: string[], assets: Uint32Array): Measured;
  free(): void;
}

/** Draws lists on one canvas, each the way that is cheapest there. */
export class Renderer {
  private readonly ids = new Map<object, number>();
  private readonly freeIds: number[] = [];
  private size = "";
  private warnedOfText = false;
  /** The characters that it has been asked to draw, and had no font for. It warns of each once. */
  readonly missingCharacters = new Set<string>();

  constructor(
    readonly canvas: HTMLCanvasElement | OffscreenCanvas,
    readonly backend: Backend,
    private player: Player | undefined,
    /** Device pixels for each unit of a list. */
    public pixelRatio: number,
    private readonly hasText: boolean,
  ) {}

  /** Vue makes no object with a tag of its own reactive. */
  get [Symbol.toStringTag](): string {
    return "Renderer";
  }

  /** Draws one frame, at the size that the canvas has now. */
  render(list: DrawList): Stats {
    const player = this.record(list);
    const stats = addStats(noStats(), player.render());
    const missing = Array.from(player.newlyMissing() ?? "").filter((it) => !this.missingCharacters.has(it));
    missing.forEach((it) => this.missingCharacters.add(it));
    if (missing.length > 0) console.warn("prebake: give `fallbacks` a font for", missing.join(" "));
    return stats;
  }

  /** The tags of what `list` draws at a point, or in a rectangle from there, topmost first. */
  pick(list: DrawList, x: number, y: number, width = 0, height = 0): string[] {
    const recording = list[RECORDING];
    const rect = Float32Array.of(x, y, width, height);
    return this.sized().pick(recording.view(), recording.strings, this.idsOf(recording), rect);
  }

  measure(text: Text, style: TextStyle): TextMeasure {
    const numbers = this.ask(text, style, (it) => it.metrics());
    const [width, height, ascent, descent] = numbers;
    const ink = { x: numbers[4], y: numbers[5], width: numbers[6], height: numbers[7] };
    const lines = [];
    for (let at = 8; at < numbers.length; at += 2) lines.push({ start: numbers[at], end: numbers[at + 1] });
    return { width, height, ascent, descent, ink, lines };
  }

  /** The caret before the character at `index`. */
  caret(text: Text, style: TextStyle, index: number): Caret {
    const [x, y, height] = this.ask(text, style, (it) => it.caret(index));
    return { x, y, height };
  }

  /** The index whose caret is nearest to a point. */
  indexAt(text: Text, style: TextStyle, x: number, y: number): number {
    return this.ask(text, style, (it) => it.indexAt(x, y))[0];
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

  private ask(text: Text, style: TextStyle, question: (measured: Measured) => Float32Array): Float32Array {
    if (!this.hasText) throw new Error(`${NO_TEXT} it measures none`);
    const recording = new Recording();
    addText(recording, text, style);
    const measured = this.open().measure(recording.view(), recording.strings, this.idsOf(recording));
    const answer = question(measured);
    measured.free();
    if (answer.length === 0) throw new RangeError("prebake: the text is too long to lay out");
    return answer;
  }

  private sized(): Player {
    const [player, size] = [this.open(), [this.canvas.width, this.canvas.height, this.pixelRatio] as const];
    if (size.join() !== this.size) player.resize(...size);
    this.size = size.join();
    return player;
  }

  private record(list: DrawList): Player {
    const [player, recording] = [this.sized(), list[RECORDING]];
    player.record(recording.view(), recording.strings, this.idsOf(recording));
    return player;
  }

  private idsOf({ assets, hasText }: Recording): Uint32Array {
    if (hasText && !this.hasText && !this.warnedOfText) {
      console.warn(`${NO_TEXT} it skips text`);
      this.warnedOfText = true;
    }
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
