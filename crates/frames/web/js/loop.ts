import { requireFunction } from "./load.js";
import { type Meter, createMeter } from "./meter.js";
import { type Size, resize, watchSize } from "./size.js";
import { Pacer } from "./wasm.js";

/** A frame that is due. Its size is that of the loop's canvas, or 0 if it has none. */
export interface Tick extends Size {
  /** The time since the last frame, up to 250 ms. It is 0 at the start, and after a pause. */
  readonly deltaMs: number;
  /** The sum of those steps, which is a clock that stops while paused. */
  readonly timeMs: number;
}

export interface LoopOptions {
  /**
   * The most frames a second, 80 by default. Frames fall on every nth refresh, and the cap yields
   * rather than take the rate under 60. `Infinity` does not wait for the display at all, and so
   * shows the headroom.
   */
  cap?: number;
  /** A canvas to keep at its exact size in device pixels. It is resized just before a frame. */
  canvas?: HTMLCanvasElement;
}

export interface Loop {
  /** See {@link LoopOptions.cap}. It can be set at any time. */
  cap: number;
  /** The display's refreshes a second, once the loop has seen two. */
  readonly displayRate: number | undefined;
  readonly meter: Meter;
  readonly running: boolean;
  /** Stops, and lets go of the page. */
  stop(): void;
  /** Goes on from where it stopped. */
  start(): void;
}

/**
 * Starts calling `draw` at an even pace, while the page is visible. If it returns a promise, the
 * next frame waits for that. If it fails, the loop stops.
 */
export async function createLoop(draw: (tick: Tick) => unknown, options: LoopOptions = {}): Promise<Loop> {
  requireFunction(draw, "draw");
  const { canvas, cap } = options;
  const meter = await createMeter();
  const pacer = new Pacer();
  if (cap !== undefined) pacer.setCap(cap);

  // A worker has no document.
  const page = globalThis.document as Document | undefined;
  let running: AbortController | undefined;
  let drawing = false;
  let cancel: (() => void) | undefined;
  let tasks: MessageChannel | undefined;
  let size: Size = { width: canvas?.width ?? 0, height: canvas?.height ?? 0, pixelRatio: 1 };
  let newSize: Size | undefined;

  function schedule(): void {
    cancel?.();
    cancel = undefined;
    if (!running || page?.hidden) {
      pacer.pause();
      meter.pause();
    } else if (drawing) {
      return;
    } else if (pacer.cap === Infinity) {
      // A timer would wait 4 ms.
      const { port1, port2 } = (tasks ??= new MessageChannel());
      const listener = (): void => refresh(performance.now());
      port1.addEventListener("message", listener);
      port1.start();
      port2.postMessage(null);
      cancel = () => port1.removeEventListener("message", listener);
    } else {
      const request = requestAnimationFrame(refresh);
      cancel = () => cancelAnimationFrame(request);
    }
  }

  function refresh(nowMs: number): void {
    const [deltaMs, timeMs] = pacer.refresh(nowMs) ?? [];
    if (deltaMs === undefined || timeMs === undefined) return schedule();
    cancel?.();
    drawing = true;
    try {
      if (canvas && newSize) resize(canvas, (size = newSize));
      newSize = undefined;
      meter.frame(nowMs);
      const result = draw({ deltaMs, timeMs, ...size });
      if (result instanceof Promise) result.then(drawn, failed);
      else drawn();
    } catch (error) {
      failed(error);
    }
  }

  function drawn(): void {
    drawing = false;
    schedule();
  }

  function failed(error: unknown): void {
    drawing = false;
    stop();
    reportError(error);
  }

  function start(): void {
    if (running) return;
    const { signal } = (running = new AbortController());
    page?.addEventListener("visibilitychange", schedule, { signal });
    if (canvas) signal.addEventListener("abort", watchSize(canvas, onSize));
    schedule();
  }

  function onSize(next: Size): void {
    const same = next.width === size.width && next.height === size.height && next.pixelRatio === size.pixelRatio;
    // A canvas that is not displayed keeps the pixels that it has.
    newSize = same || next.width === 0 || next.height === 0 ? undefined : next;
  }

  function stop(): void {
    running?.abort();
    tasks?.port1.close();
    running = tasks = undefined;
    schedule();
  }

  start();
  return Object.freeze({
    get cap() {
      return pacer.cap;
    },
    set cap(value: number) {
      pacer.setCap(value);
    },
    get displayRate() {
      return pacer.displayRate();
    },
    get running() {
      return running !== undefined;
    },
    meter,
    start,
    stop,
  });
}
