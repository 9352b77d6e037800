// The modules of the page's import map that have no types of their own until they are built.

/** `benches/web/src`, where each item is documented. */
declare module "bench-wasm" {
  export default function init(): Promise<unknown>;
  export function pictureNames(): string[];
  export function frameJson(scene: string, frame: number): string;

  export class Ours {
    static open(backend: string, strategy: string, canvas: HTMLCanvasElement): Promise<Ours>;
    simulate(scene: string, frame: number): void;
    draw(): void;
    statsJson(): string;
    picture(): Promise<Uint8Array>;
    drawDirectly(): void;
    free(): void;
  }

  export class Judge {
    constructor(scene: string);
    ours(frame: number, backend: string, picture: Uint8Array, direct: Uint8Array): string;
    peer(frame: number, picture: Uint8Array): string;
    free(): void;
  }
}

/** `crates/web/js`, as far as it is used here. */
declare module "prebake" {
  export interface Controls {
    readonly stats: Record<string, number | string>;
    explain(): { toString(): string };
  }
  export function wrap(canvas: HTMLCanvasElement): Promise<CanvasRenderingContext2D & Controls>;
  export function install(options: { overlay: boolean }): Promise<unknown>;
}

/** `xtask/web/page.js`. */
declare module "harness" {
  export function progress(line: string): Promise<void>;
  export function finish(result: unknown): Promise<void>;
  export function save(name: string, content: ImageData | string): Promise<void>;
}
