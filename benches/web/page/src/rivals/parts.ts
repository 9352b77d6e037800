// How each part of the arena looks in Canvas calls, about the context's origin. The plain program
// makes these calls every frame; the tuned ones make them once and keep the picture.

import { type Assets, type Context, bitmap } from "../assets.js";
import type { Badge, Fighter, Rect } from "../frame.js";

const INK = "#2d2440";

/** The box of a fighter's silhouette, from its feet. */
export const SILHOUETTE: Rect = [-70, -196, 140, 204];
export const HANDS = [[-6, 5], [24, 6]] as const;

export function css(color: number): string {
  return `rgb(${color >> 16}, ${(color >> 8) & 255}, ${color & 255})`;
}

export function disc(ctx: Context, x: number, y: number, radius: number, color: number): void {
  ctx.fillStyle = css(color);
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

export function mark(ctx: Context, team: number): void {
  ctx.globalAlpha = 0.8;
  ctx.strokeStyle = css(team);
  ctx.lineWidth = 3.5;
  ctx.lineJoin = "round";
  ctx.beginPath();
  ctx.moveTo(0, -21);
  ctx.lineTo(42, 0);
  ctx.lineTo(0, 21);
  ctx.lineTo(-42, 0);
  ctx.closePath();
  ctx.stroke();
}

/** Body and hat as one black picture, which is how Canvas gets an evenly dark shadow. */
export function silhouette({ images }: Assets, { body, hat }: Fighter): ImageBitmap {
  const [x, y, width, height] = SILHOUETTE;
  return bitmap(width, height, (ctx) => {
    ctx.translate(-x, -y);
    ctx.drawImage(images[body.picture]!, ...body.rect);
    ctx.drawImage(images[hat.picture]!, ...hat.rect);
    ctx.globalCompositeOperation = "source-atop";
    ctx.fillRect(x, y, width, height);
  });
}

export function shadow(ctx: Context, black: ImageBitmap, facing: number): void {
  ctx.globalAlpha = 0.55;
  ctx.scale(1, -0.5);
  ctx.rotate(-Math.PI / 4);
  ctx.scale(facing, 1);
  ctx.drawImage(black, SILHOUETTE[0], SILHOUETTE[1]);
}

export function figure(ctx: Context, { images }: Assets, fighter: Fighter): void {
  const { body, hat, breath } = fighter;
  const [x, y, width, height] = body.rect;
  ctx.drawImage(images[body.picture]!, x, y * breath, width, height * breath);
  if (fighter.flash) {
    ctx.globalCompositeOperation = "lighter";
    ctx.drawImage(images[body.picture]!, x, y * breath, width, height * breath);
    ctx.globalCompositeOperation = "source-over";
  }
  const [hatX, hatY, hatWidth, hatHeight] = hat.rect;
  ctx.drawImage(images[hat.picture]!, hatX, hatY + y * (breath - 1), hatWidth, hatHeight);
}

/** About the grip, before it is aimed. */
export function weapon(ctx: Context, { images }: Assets, fighter: Fighter): void {
  ctx.drawImage(images[fighter.weapon]!, -30, -19, 115, 38);
  ctx.strokeStyle = INK;
  ctx.lineWidth = 2;
  for (const [x, y] of HANDS) {
    disc(ctx, x, y, 7, fighter.skin);
    ctx.stroke();
  }
}

export function plate(ctx: Context, { label, health, team }: Fighter): void {
  ctx.fillStyle = "rgba(0, 0, 0, 0.6)";
  ctx.fillRect(0, 0, 120, 30);
  ctx.font = "11pt Inter";
  ctx.textAlign = "center";
  ctx.fillStyle = "white";
  ctx.fillText(label, 60, 15);
  ctx.fillStyle = css(team);
  ctx.fillRect(4, 20, 112 * health, 6);
  ctx.strokeStyle = INK;
  ctx.strokeRect(3.5, 19.5, 113, 7);
}

export function badge(ctx: Context, { images }: Assets, { picture, size, value, turns }: Badge): void {
  ctx.drawImage(images[picture]!, 0, 0, size, size);
  ctx.fillStyle = "rgba(0, 0, 0, 0.5)";
  ctx.fillRect(0, size - 10, 16, 11);
  ctx.fillRect(size - 8, -1, 9, 11);
  ctx.font = "bold 9pt Inter";
  ctx.fillStyle = "white";
  ctx.fillText(value, 0.5, size);
  ctx.fillText(turns, size - 7, 9);
}

export function number(ctx: Context, text: string): void {
  ctx.font = "bold 18pt Inter";
  ctx.textAlign = "center";
  ctx.lineWidth = 4;
  ctx.lineJoin = "round";
  ctx.strokeStyle = "#b3203c";
  ctx.strokeText(text, 0, 0);
  ctx.fillStyle = "white";
  ctx.fillText(text, 0, 0);
}
