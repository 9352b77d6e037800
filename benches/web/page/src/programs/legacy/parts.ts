// How each part looks in Canvas calls, about the context's origin. The game makes these calls in
// every frame; its rival makes them once and keeps the picture.

import type { Context } from "../../assets.js";
import { COLORS, INK } from "../art.js";
import { TAU } from "../motion.js";
import { BODY_HEIGHT, BODY_WIDTH, type Wardrobe } from "./wardrobe.js";
import type { Badge, Fighter } from "./world.js";

// From a fighter's feet.
export const HAT_Y = -100;
export const GRIP_X = 6;
export const GRIP_Y = -36;
export const PLATE_X = -62;
export const PLATE_Y = -172;
/** From its plate. */
export const BADGES_Y = -32;
export const BADGE_STEP = 32;
const BADGE = 28;

export function mark(ctx: Context, { look }: Fighter): void {
  ctx.globalAlpha = 0.8;
  ctx.strokeStyle = COLORS[look]!;
  ctx.lineWidth = 3.5;
  ctx.beginPath();
  ctx.moveTo(0, -21);
  ctx.lineTo(42, 0);
  ctx.lineTo(0, 21);
  ctx.lineTo(-42, 0);
  ctx.closePath();
  ctx.stroke();
}

export function shadow(ctx: Context, art: Wardrobe, { id, facing }: Fighter): void {
  ctx.globalAlpha = 0.45;
  ctx.scale(1, -0.5);
  ctx.rotate(-Math.PI / 4);
  ctx.scale(facing, 1);
  ctx.drawImage(art.bodyShadows[id]!, -BODY_WIDTH / 2, -BODY_HEIGHT);
}

export function obstacleShadow(ctx: Context, art: Wardrobe, look: number, x: number, y: number): void {
  const canvas = art.obstacleShadows[look]!;
  ctx.drawImage(canvas, x - canvas.width / 2, y - 14);
}

export function obstacle(ctx: Context, art: Wardrobe, look: number, x: number, y: number): void {
  const canvas = art.obstacles[look]!;
  ctx.drawImage(canvas, x - canvas.width / 2, y - canvas.height);
}

export function body(ctx: Context, art: Wardrobe, id: number, stretch: number): void {
  ctx.scale(1, stretch);
  ctx.drawImage(art.bodies[id]!, -BODY_WIDTH / 2, -BODY_HEIGHT);
}

export function hat(ctx: Context, art: Wardrobe, look: number): void {
  const image = art.hats[look]!;
  const height = (80 * image.height) / image.width;
  ctx.drawImage(image, -40, 6 - height, 80, height);
}

export function weapon(ctx: Context, art: Wardrobe, look: number, aim: number): void {
  ctx.rotate(aim);
  ctx.drawImage(art.weapons[look]!, -30, -19, 115, 38);
  ctx.fillStyle = "#f2c9a0";
  ctx.strokeStyle = INK;
  ctx.lineWidth = 2;
  for (const x of [-6, 24]) {
    ctx.beginPath();
    ctx.arc(x, 5, 7, 0, TAU);
    ctx.fill();
    ctx.stroke();
  }
}

export function flame(ctx: Context, art: Wardrobe, cell: number, x: number, y: number): void {
  ctx.drawImage(art.puffs, cell * 20, 0, 20, 20, x, y, 30, 30);
}

export function plate(ctx: Context, { id, look, life }: Fighter): void {
  ctx.fillStyle = COLORS[look]!;
  ctx.fillRect(0, 18, (124 * life) / 1000, 7);
  ctx.font = "11pt Inter";
  ctx.textAlign = "center";
  ctx.fillStyle = INK;
  ctx.fillText(`Fighter ${id + 1} (${life})`, 62, 14);
}

/** A number on a dark box that is measured to fit. `anchor` is 0 for its left end, or 1 for its right. */
function tag(ctx: Context, text: string, x: number, y: number, anchor: number): void {
  const width = ctx.measureText(text).width + 2;
  ctx.fillStyle = "rgba(0, 0, 0, 0.5)";
  ctx.fillRect(x - anchor * width, y, width, 11);
  ctx.fillStyle = "white";
  ctx.fillText(text, x - anchor * width + 1, y + 10);
}

export function badge(ctx: Context, art: Wardrobe, { look, value, turns }: Badge): void {
  ctx.drawImage(art.badges[look]!, 0, 0, BADGE, BADGE);
  ctx.font = "bold 9pt Inter";
  ctx.textAlign = "left";
  tag(ctx, String(value), 0, BADGE - 11, 0);
  tag(ctx, String(turns), BADGE, 0, 1);
}
