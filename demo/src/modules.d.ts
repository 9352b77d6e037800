// The modules of the pages' import maps that have no types of their own until they are built.

/** `demo/wasm`, where each item is documented. */
declare module "demo-wasm" {
  export default function init(): Promise<unknown>;
  export function pictureNames(): string[];

  export class World {
    simulate(scene: string, number: number, shower: boolean): void;
    frameJson(): string;
    ground(): Uint8Array<ArrayBuffer>;
  }

  export class Stage {
    static open(backend: string, canvas: HTMLCanvasElement): Promise<Stage>;
    configure(strategy: string, overlay: boolean): void;
    resize(width: number, height: number): void;
    draw(world: World): boolean;
    statsJson(): string;
    costsJson(): string;
    freeze(budgetMs: number): Frozen;
    free(): void;
  }

  export class ShownBoard {
    constructor(canvas: HTMLCanvasElement);
    resize(width: number, height: number, pixelRatio: number): void;
    draw(): string;
    press(x: number, y: number): void;
    drag(x: number, y: number): boolean;
    release(): void;
    nudge(right: number, down: number): void;
    zoomBy(factor: number, x: number, y: number): void;
    chooseNext(any: boolean): void;
    chosen(): string | undefined;
  }

  export class Frozen {
    redraw(stage: Stage): boolean;
    finished(): number;
    profileJson(): string;
    free(): void;
  }
}
