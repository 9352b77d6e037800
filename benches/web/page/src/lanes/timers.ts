// What a contender does between its frames, such as calibrating, is part of what it costs.

let spentMs = 0;

/** Has each timer of this window timed from now on. */
export function timeTimers(): void {
  const native = window.setTimeout;
  function timed(action: (...given: unknown[]) => void, delay?: number, ...given: unknown[]): number {
    return native(() => {
      const start = performance.now();
      action(...given);
      spentMs += performance.now() - start;
    }, delay);
  }
  Object.assign(window, { setTimeout: timed });
}

/** The time that they have taken since this was last asked. */
export function takeTimerMs(): number {
  const taken = spentMs;
  spentMs = 0;
  return taken;
}
