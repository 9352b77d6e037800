import { parseUsual, parsed } from "../color.js";
import { Numbers } from "../numbers.js";
import { check } from "../options.js";
import { PaintCode } from "../wasm/layout.js";

type Pair = readonly [number, number];
type Stops = readonly (readonly [offset: number, color: string])[];

/** A CSS colour, a gradient, or null for nothing. */
export type Paint =
  | string
  | null
  | { type: "linear"; from: Pair; to: Pair; stops: Stops }
  | { type: "radial"; center: Pair; innerRadius?: number; radius: number; stops: Stops };

/** Six numbers in Canvas order. */
export type Transform = readonly [number, number, number, number, number, number];
/** The bytes of a TrueType or OpenType file. */
export type FontFile = ArrayBuffer | Uint8Array;

/** A list's tape, and what its numbers stand for. */
export class Recording extends Numbers {
  readonly strings: string[] = [];
  readonly assets = new Map<object, number>();
  /** Counts commands, so that a handle that was kept too long is noticed. */
  serial = 0;
  hasText = false;

  clear(): void {
    this.length = this.strings.length = 0;
    this.assets.clear();
    this.serial++;
    this.hasText = false;
  }

  /** One that nothing more is recorded on. */
  copy(): Recording {
    const { strings, assets, length, hasText } = this;
    return Object.assign(new Recording(), {
      data: this.view().slice(),
      length,
      hasText,
      strings: [...strings],
      assets: new Map(assets),
    });
  }

  /** Adds a length and then the values, or -1 if there are none. */
  array(values: ArrayLike<number> | undefined): void {
    this.add(values?.length ?? -1);
    if (!values) return;
    const at = this.claim(values.length);
    this.data.set(values, at);
  }

  string(text: string): void {
    this.add(this.strings.push(`${text}`) - 1);
  }

  asset(asset: object): void {
    if (!this.assets.has(asset)) this.assets.set(asset, this.assets.size);
    this.add(this.assets.get(asset)!);
  }

  transform(transform: Transform): void {
    for (let index = 0; index < 6; index++) this.add(transform[index]);
  }

  color(css: string): void {
    if (parseUsual(`${css}`)) return this.add2(parsed.rgb, parsed.alpha);
    this.add(PaintCode.Css);
    this.string(css);
  }

  paint(paint: Paint): void {
    if (paint === null) return this.add2(PaintCode.None, 0);
    if (typeof paint !== "object") return this.color(paint);
    this.add2(paint.type === "linear" ? PaintCode.Linear : PaintCode.Radial, paint.stops.length);
    if (paint.type === "linear") this.add4(paint.from[0], paint.from[1], paint.to[0], paint.to[1]);
    else this.add4(paint.center[0], paint.center[1], paint.innerRadius ?? 0, paint.radius);
    for (const [offset, color] of paint.stops) {
      this.add(offset);
      this.color(color);
    }
  }
}

export function keyword(name: string, words: readonly string[], word: string): number {
  const code = words.indexOf(word);
  if (code < 0) check(false, name, `one of ${words.join(", ")}`, word);
  return code;
}
