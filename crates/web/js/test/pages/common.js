import { assert, save } from "/harness/page.js";
import { wrap } from "prebake";

export const [WIDTH, HEIGHT] = [128, 96];

export function newCanvas(width = WIDTH, height = HEIGHT) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

// Chromium filters differently once a canvas has been read a few times, unless it is told this.
const contextAttributes = { willReadFrequently: false };
export const plain = (canvas = newCanvas()) => canvas.getContext("2d", contextAttributes);
/** Few tests draw enough to repay planning, so it stays unless they say otherwise. */
export const wrapped = (options, canvas = newCanvas()) =>
  wrap(canvas, { snap: 0, stepAside: false, contextAttributes, ...options });

export const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The warnings that `window` is given while `action` runs, each with its causes. */
export async function warningsOf(window, action) {
  const [warnings, { warn }] = [[], window.console];
  window.console.warn = (...parts) => warnings.push(parts.map(String).join(" "));
  try {
    await action();
  } finally {
    window.console.warn = warn;
  }
  return warnings;
}

/** Has a context step aside, by calls that cost much to plan and touch no pixel. */
export function driveAside(context) {
  const dot = new ImageData(1, 1);
  const planned = context.fillRect;
  for (let count = 0; count < 20_000 && context.fillRect === planned; count++)
    context.putImageData(dot, -5, -5);
}

export function solid(color, side = 16) {
  const context = plain(newCanvas(side, side));
  context.fillStyle = color;
  context.fillRect(0, 0, side, side);
  return context.canvas;
}

export async function imageOf(canvas) {
  const image = Object.assign(new Image(), { src: canvas.toDataURL() });
  await image.decode();
  return image;
}

export function assertPixel(context, x, y, expected) {
  const found = context.getImageData(x, y, 1, 1).data.join();
  assert(found === expected.join(), `the pixel at ${x}, ${y} is ${found}, not ${expected}`);
}

/** Premultiplied. */
export function pixelsOf(context) {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = (data[at + channel] * data[at + 3]) / 255;
  }
  return data;
}

/** Calls `visit` with the index of each pixel in the 3 by 3 around `pixel`. */
export function around(pixel, width, height, visit) {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
    for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++)
      visit(row * width + column);
  }
}

/** The pixels with a channel further than `allowed(pixel)` from the range of the expected 3 by 3 around it. */
export function faultsOf(found, expected, { width, height }, allowed) {
  const faults = new Map();
  for (let at = 0; at < found.length; at++) {
    if (found[at] === expected[at]) continue;
    const [pixel, bound] = [at >> 2, allowed(at >> 2)];
    if (Math.abs(found[at] - expected[at]) <= bound) continue;
    const near = [];
    around(pixel, width, height, (other) => near.push(expected[other * 4 + (at & 3)]));
    if (found[at] < Math.min(...near) - bound || found[at] > Math.max(...near) + bound) {
      faults.set(
        pixel,
        `at ${pixel % width}, ${Math.floor(pixel / width)}, ${found[at]} is not within ${bound} of ${near}`,
      );
    }
  }
  return faults;
}

/** Saves the two pictures side by side, and fails. */
export async function failWith(name, context, reference, problem) {
  const { width, height } = reference.canvas;
  const both = plain(newCanvas(width * 2, height));
  both.drawImage(reference.canvas, 0, 0);
  both.drawImage(context.canvas, width, 0);
  await save(`${name.replaceAll(" ", "-")}.png`, both.canvas);
  throw new Error(`${name}: ${problem}`);
}

export async function assertAlike(name, context, reference, allowed) {
  const [problem] = faultsOf(pixelsOf(context), pixelsOf(reference), reference.canvas, allowed).values();
  if (problem) await failWith(name, context, reference, problem);
}

export function frame(context, draw) {
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  draw(context);
  context.flush?.();
  return context.stats;
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error.name;
  }
}

/** Runs `test` in a window of its own, whose prototypes `install` may hook. */
export async function inWindow(test) {
  const iframe = Object.assign(document.createElement("iframe"), { src: "window.html" });
  await new Promise((resolve) => document.body.appendChild(iframe).addEventListener("load", resolve));
  const window = iframe.contentWindow;
  const context = (width = WIDTH, height = HEIGHT) =>
    plain(Object.assign(window.document.createElement("canvas"), { width, height }));
  try {
    await test({ window, context, ...window.prebake });
  } finally {
    iframe.remove();
  }
}

/** An object that gets the `memory` of the next wasm to start in `window`. */
export function spyOnWasm(window) {
  const [{ instantiateStreaming }, wasm] = [window.WebAssembly, {}];
  window.WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiateStreaming(...given);
    wasm.memory = made.instance.exports.memory;
    return made;
  };
  return wasm;
}
