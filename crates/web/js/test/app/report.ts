// Tells the page that holds this one what a program did.

import type { WrappedContext } from "prebake";

const warnings: string[] = [];
let engines = 0;

const send = (answer: object): void => parent.postMessage(answer, "*");

console.warn = (...parts: unknown[]) => warnings.push(parts.join(" "));
addEventListener("error", ({ message }) => send({ error: message }));
addEventListener("unhandledrejection", ({ reason }) => send({ error: `${reason}, from ${reason?.cause}` }));
for (const name of ["instantiate", "instantiateStreaming"] as const) {
  WebAssembly[name] = new Proxy<never>(WebAssembly[name] as never, {
    apply: (...call) => (engines++, Reflect.apply(...call)),
  });
}

export const newCanvas = (): HTMLCanvasElement => document.body.appendChild(document.createElement("canvas"));

export function pixelOf(canvas: HTMLCanvasElement): string {
  return canvas.getContext("2d")!.getImageData(5, 5, 1, 1).data.join();
}

export function report(findings: object): void {
  const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
  send({ ...findings, warnings, engines, fetched: fetched.filter((url) => !url.includes("/harness/")) });
}

/** Draws a frame, in a task of its own, and reports on it. */
export async function drawAndReport(context: WrappedContext, findings: object = {}): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  const plain: CanvasRenderingContext2D = context;
  plain.fillStyle = "teal";
  plain.fillRect(0, 0, 10, 10);
  context.flush();
  const { direct, copied } = context.stats;
  report({ ...findings, planned: direct + copied, pixel: pixelOf(context.canvas) });
}
