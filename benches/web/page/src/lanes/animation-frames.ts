// A library draws in `requestAnimationFrame`, which the browser would call outside the timed span.

/** Keeps this window's callbacks waiting. The function returned runs them, as the browser does for a frame. */
export function holdAnimationFrames(): () => void {
  const waiting = new Map<number, FrameRequestCallback>();
  let last = 0;
  window.requestAnimationFrame = (callback) => {
    waiting.set(++last, callback);
    return last;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  return () => {
    const [due, now] = [last, performance.now()];
    for (const [id, callback] of waiting) {
      if (id > due) break;
      waiting.delete(id);
      callback(now);
    }
  };
}
