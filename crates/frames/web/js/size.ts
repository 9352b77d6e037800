/** An element's content box on the screen. */
export interface Size {
  /** In device pixels. */
  readonly width: number;
  /** In device pixels. */
  readonly height: number;
  /** Device pixels for each CSS pixel. */
  readonly pixelRatio: number;
}

/**
 * Reports an element's exact size in device pixels: soon after the call, and then whenever that or
 * the pixel ratio changes. Returns a function that stops it.
 */
export function watchSize(element: Element, onSize: (size: Size) => void): () => void {
  const stopped = new AbortController();
  const observer = new ResizeObserver((entries) => entries.forEach((entry) => onSize(sizeOf(entry))));

  function observe(): void {
    observer.disconnect();
    try {
      observer.observe(element, { box: "device-pixel-content-box" });
    } catch {
      // Safari knows only CSS pixels.
      observer.observe(element);
    }
    // The ratio can change while the box that is observed stays the same.
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", observe, { once: true, signal: stopped.signal });
  }

  observe();
  return () => {
    stopped.abort();
    observer.disconnect();
  };
}

function sizeOf({ contentRect, devicePixelContentBoxSize }: ResizeObserverEntry): Size {
  const pixelRatio = devicePixelRatio;
  const [width, height] = [contentRect.width * pixelRatio, contentRect.height * pixelRatio];
  // Only the browser knows which way it rounded each edge. But its figures are in the order of the
  // text's direction, and take no account of a ratio that DevTools emulates.
  const box = (devicePixelContentBoxSize as readonly ResizeObserverSize[] | undefined)?.[0];
  if (box && Math.abs(box.inlineSize - width) <= 1 && Math.abs(box.blockSize - height) <= 1) {
    return { width: box.inlineSize, height: box.blockSize, pixelRatio };
  }
  return { width: Math.round(width), height: Math.round(height), pixelRatio };
}

/** Gives a canvas so many pixels, without changing its place on the page. */
export function resize(canvas: HTMLCanvasElement, { width, height }: Size): void {
  const style = getComputedStyle(canvas);
  const before = { width: style.width, height: style.height };
  Object.assign(canvas, { width, height });
  // With no size from CSS, a canvas grows with its pixels, and would be resized without end.
  for (const side of ["width", "height"] as const) {
    if (Math.abs(parseFloat(style[side]) - parseFloat(before[side])) > 1) canvas.style[side] = before[side];
  }
}
