// 5,000 small squares of changing colour. A translucent wash in place of a clear leaves trails.

import type { Script } from "../program.js";
import { HEIGHT, WIDTH, habit } from "./habit.js";

export default async function trails(): Promise<Script> {
  return habit(5000, (ctx, things, frame) => {
    ctx.fillStyle = "rgba(16, 18, 31, 0.15)";
    ctx.fillRect(0, 0, WIDTH, HEIGHT);
    for (const [index, { x, y }] of things.entries()) {
      ctx.fillStyle = `hsl(${(index + 2 * frame) % 360}, 90%, 60%)`;
      ctx.fillRect(x, y, 3, 3);
    }
  });
}
