import {
  type Explanation,
  type Stats,
  type SteppedAside,
  addStats,
  explanation,
  noStats,
} from "../report.js";
import { UNWATCHED } from "./watch/sources.js";

/** What one frame took, over all its flushes. */
export class Ledger {
  readonly stats: Stats & SteppedAside = noStats();
  /** How each flush was drawn, but for the last, which the engine can still explain. */
  private readonly parts: Float64Array[] = [];
  private lastPart: (() => Float64Array) | undefined;
  private passes: Map<string, number> | undefined;
  /** Whether the engine has drawn any of it. */
  hasBegun = false;

  private culledAtOnce = 0;

  /** With a cause, it stands for the frames that went straight to the browser. */
  constructor(steppedAside?: string) {
    if (steppedAside) this.stats.steppedAside = steppedAside;
  }

  /** Counts an image that is off the canvas, and so not even written down. */
  cull(): void {
    this.stats.culled++;
    this.culledAtOnce++;
  }

  /** How many of those there were since this was last asked. */
  takeCulled(): number {
    const count = this.culledAtOnce;
    this.culledAtOnce = 0;
    return count;
  }

  get isEmpty(): boolean {
    return !this.hasBegun && this.stats.passed === 0 && this.stats.culled === 0;
  }

  /** Counts draws that could not be planned in full. */
  pass(cause: string, count = 1): void {
    this.stats.passed += count;
    (this.passes ??= new Map()).set(cause, (this.passes.get(cause) ?? 0) + count);
  }

  /** Takes in a flush. Explaining one takes time, so that waits until `settle`, if that ever comes. */
  add(stats: Float64Array, explain: () => Float64Array): void {
    addStats(this.stats, stats);
    [this.lastPart, this.hasBegun] = [explain, true];
  }

  /** Call this before the engine draws anything more. */
  settle(): void {
    if (this.lastPart) this.parts.push(this.lastPart());
    this.lastPart = undefined;
  }

  explain(): Explanation {
    this.settle();
    const passed = [...(this.passes ?? [])].map(([cause, count]) => ({ cause, count }));
    passed.sort((one, other) => other.count - one.count);
    const { steppedAside } = this.stats;
    if (steppedAside) {
      const advice = `It has stepped aside, so calls go straight to the browser: ${steppedAside}.`;
      return Object.assign(explanation([], [], [advice]), { steppedAside });
    }
    const advice: string[] = [];
    if (this.passes?.has(UNWATCHED)) {
      advice.push(
        "A video, a WebGL canvas or a canvas whose writes are not seen is drawn at once, and never baked. " +
          "If one seldom changes, use markStatic(source), and invalidate(source) after a change.",
      );
    }
    if (this.parts.length > 1)
      advice.push(`The frame was drawn in ${this.parts.length} parts, and so redrawn whole.`);
    return explanation(this.parts, passed, advice);
  }
}
