// The exports of `../src/lib.rs`. The build writes `wasm.js` and its wasm beside these modules.

export default function init(): Promise<unknown>;

export class Pacer {
  readonly cap: number;
  setCap(cap: number): void;
  refresh(nowMs: number): Float64Array | undefined;
  pause(): void;
  displayRate(): number | undefined;
}

export class Governor {
  setShare(share: number): void;
  markChanged(): void;
  waitMs(nowMs: number): number | undefined;
  begin(nowMs: number): boolean;
  end(nowMs: number): void;
  costMs(): number;
}

export class Meter {
  static panelWidth(): number;
  frame(nowMs: number): boolean;
  pause(): void;
  reading(): Float64Array;
  history(): Float64Array;
  panel(): Uint8Array<ArrayBuffer>;
}

export class Experiment {
  constructor(parts: number, budgetMs: number);
  leftOut(): number | undefined;
  record(milliseconds: number): void;
  progress(): number;
  findings(): Float64Array;
}
