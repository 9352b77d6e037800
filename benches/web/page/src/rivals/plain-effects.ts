// Shadows and blurs as an ordinary Canvas program makes them. It wraps each text only once.

import { type Context, context2d, newCanvas } from "../assets.js";
import { type Blurs, type Cards, HEIGHT, WIDTH } from "../frame.js";
import { css, disc } from "./parts.js";

const PANEL = 640;
/** Firefox rounds the advances of small text, and would wrap a line that just fits. */
const MEASURING_SCALE = 50;
const wrapped = new Map<string, string[]>();
let sheet: CanvasRenderingContext2D | undefined;

function wrap(ctx: Context, text: string, width: number): string[] {
  const [lines, { font }]: [string[], Context] = [[], ctx];
  ctx.font = `${13 * MEASURING_SCALE}px Inter`;
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ctx.measureText(longer).width <= width * MEASURING_SCALE) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  ctx.font = font;
  return lines;
}

export function drawCards(ctx: Context, { cards }: Cards): void {
  ctx.fillStyle = "#e8ecf0";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  ctx.font = "13px Inter";
  for (const { at: [x, y], color, text } of cards) {
    ctx.save();
    ctx.shadowColor = "rgba(0, 0, 0, 0.35)";
    ctx.shadowBlur = 12;
    ctx.shadowOffsetY = 4;
    ctx.fillStyle = css(color);
    ctx.beginPath();
    ctx.roundRect(x, y, 160, 96, 8);
    ctx.fill();
    ctx.restore();
    ctx.fillStyle = "black";
    if (!wrapped.has(text)) wrapped.set(text, wrap(ctx, text, 136));
    wrapped.get(text)!.forEach((line, row) => ctx.fillText(line, x + 12, y + 24 + row * 13 * 1.3));
  }
}

export function drawBlurs(ctx: Context, { panels }: Blurs): void {
  sheet ??= context2d(newCanvas(PANEL, HEIGHT));
  ctx.fillStyle = "white";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  for (const [index, [deviation, discs]] of panels.entries()) {
    sheet.clearRect(0, 0, PANEL, HEIGHT);
    for (const [[x, y], radius, color] of discs) disc(sheet, x - index * PANEL, y, radius, color);
    ctx.filter = `blur(${deviation}px)`;
    ctx.drawImage(sheet.canvas, index * PANEL, 0);
  }
  ctx.filter = "none";
}
