// Gives the board its events, and draws it after each.

import init, { ShownBoard } from "demo-wasm";
import { watchSize } from "prebake/frames";

import { element } from "./dom.js";

const STEP = 20;
const ZOOM = 1.25;
/** The wheel's travel that doubles the zoom. */
const DOUBLING_PIXELS = 500;
/** The board's own, in its units. */
const WIDTH = 1100;

await init();
const canvas = element<HTMLCanvasElement>("board");
const board = new ShownBoard(canvas);
let isDue = false;

function redraw(): void {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    element("statistics").textContent = board.draw();
    element("chosen").textContent = board.chosen() ?? "No card is chosen.";
  });
}

function zoom(factor: number): void {
  board.zoomBy(factor, canvas.clientWidth / 2, canvas.clientHeight / 2);
}

const KEYS: Record<string, () => void> = {
  ArrowLeft: () => board.nudge(-STEP, 0),
  ArrowRight: () => board.nudge(STEP, 0),
  ArrowUp: () => board.nudge(0, -STEP),
  ArrowDown: () => board.nudge(0, STEP),
  "+": () => zoom(ZOOM),
  "-": () => zoom(1 / ZOOM),
  Enter: () => board.chooseNext(true),
  Escape: () => board.chooseNext(false),
};

canvas.addEventListener("pointerdown", ({ offsetX, offsetY, pointerId, isTrusted }) => {
  if (isTrusted) canvas.setPointerCapture(pointerId);
  board.press(offsetX, offsetY);
  redraw();
});
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => board.drag(offsetX, offsetY) && redraw());
for (const end of ["pointerup", "pointercancel"]) canvas.addEventListener(end, () => board.release());
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  board.zoomBy(2 ** (-event.deltaY / DOUBLING_PIXELS), event.offsetX, event.offsetY);
  redraw();
}, { passive: false });
canvas.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
  redraw();
});
element("zoom-in").addEventListener("click", () => (zoom(ZOOM), redraw()));
element("zoom-out").addEventListener("click", () => (zoom(1 / ZOOM), redraw()));

board.zoomBy(Math.min(1, Math.max(0.6, canvas.clientWidth / WIDTH)), 0, 0);
watchSize(canvas, ({ width, height, pixelRatio }) => {
  board.resize(width, height, pixelRatio);
  redraw();
});
element("status").textContent = "";
