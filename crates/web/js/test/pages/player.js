// Making a random program's calls on a context.

import { HEIGHT, WIDTH } from "./common.js";

/** How far each frame is moved, so that what was baked is used in another place. */
export const FRAMES = [0, 0, 5, 5];

export function beginFrame(context, { clears }, frame) {
  for (let depth = 0; depth < 20; depth++) context.restore();
  if (clears === "width") context.canvas.width = context.canvas.width + 0;
  else if (clears) context.clearRect(0, 0, WIDTH, HEIGHT);
  context.resetTransform();
  for (let depth = 0; depth < 8; depth++) context.save();
  context.translate(FRAMES[frame], FRAMES[frame]);
}

/** Makes a call, and returns what came of it in a form that can be compared. */
export function outcome(context, kit, { name, args, value, action }, frame) {
  try {
    if (action) return action(context, kit, frame);
    if (!args) return void (context[name] = value);
    const result = context[name](...args.map((each) => (typeof each === "function" ? each(kit) : each)));
    return typeof result === "object" ? (result.width ?? "an object") : result;
  } catch (error) {
    return `${error.name} was thrown`;
  }
}
