import { load, requireFunction } from "./load.js";
import * as wasm from "./wasm.js";

/** How long to wait for a frame, which never comes in a hidden tab. */
const FRAME_PATIENCE_MS = 250;

export interface GovernorOptions {
  /** The share of the time that refreshes may take, above 0 and up to 1. The default is 0.15. */
  share?: number;
}

export interface Governor {
  /** Notes that the interface is out of date. Call it as often as you like. */
  markChanged(): void;
  /** What the last refresh took, its layout included. */
  readonly costMs: number;
  /** Ends it for good. No refresh begins after this. */
  dispose(): void;
}

/**
 * Calls `refresh` after a change, in a task of its own once a frame has been presented, and no more
 * often than its measured cost allows. The last change is always delivered.
 *
 * That cost takes in the microtasks that it starts, such as Vue's rendering, the promise that it
 * returns, if any, and the layout that follows.
 */
export async function createGovernor(refresh: () => unknown, options: GovernorOptions = {}): Promise<Governor> {
  requireFunction(refresh, "refresh");
  await load();
  const governor = new wasm.Governor();
  if (options.share !== undefined) governor.setShare(options.share);

  const { port1, port2 } = new MessageChannel();
  /** From the moment that a refresh is planned until it has ended. */
  let busy = false;
  let disposed = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let request = 0;
  let result: unknown;

  function plan(): void {
    const waitMs = disposed ? undefined : governor.waitMs(performance.now());
    busy = waitMs !== undefined;
    if (waitMs === 0) awaitFrame();
    else if (waitMs !== undefined) timer = setTimeout(plan, Math.ceil(waitMs));
  }

  function awaitFrame(): void {
    request = requestAnimationFrame(post);
    timer = setTimeout(post, FRAME_PATIENCE_MS);
  }

  function cancel(): void {
    cancelAnimationFrame(request);
    clearTimeout(timer);
  }

  /** A message that is sent during a frame arrives once that frame has been presented. */
  function post(): void {
    cancel();
    port2.postMessage(null);
  }

  function begin(): void {
    result = undefined;
    if (!disposed && governor.begin(performance.now())) result = refresh();
  }

  function end(): void {
    // Asking for a size does the layout now, where it is counted, rather than in the next frame.
    void (globalThis.document as Document | undefined)?.documentElement.offsetHeight;
    governor.end(performance.now());
    plan();
  }

  // Between two listeners, the browser runs every microtask and nothing else. It also calls the
  // second if the first has thrown.
  port1.addEventListener("message", begin);
  port1.addEventListener("message", () => void Promise.resolve(result).catch(reportError).then(end));
  port1.start();

  return Object.freeze({
    markChanged() {
      governor.markChanged();
      if (!busy) plan();
    },
    get costMs() {
      return governor.costMs();
    },
    dispose() {
      disposed = true;
      cancel();
      port1.close();
    },
  });
}
