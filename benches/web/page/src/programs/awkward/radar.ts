// A radar whose clip, path, dashes and turning transform are set once, and live across frames, as does
// a `save` now and then. It is never cleared, so a slip in any frame can show in the last.

import { TAU, wander } from "../motion.js";
import type { Script } from "../program.js";
import { backdrop, circle, colorOf, nameOf } from "../scenery.js";

const SIDE = 720;
const RADIUS = 340;
/** Contacts show for so many frames of each round. They are worth baking, and nothing else is. */
const [SHOWN, ROUND] = [17, 37];

export default async function radar(): Promise<Script> {
  return {
    width: SIDE,
    height: SIDE,
    plain(ctx) {
      backdrop(ctx, SIDE, SIDE);
      ctx.translate(SIDE / 2, SIDE / 2);
      circle(ctx, 0, 0, RADIUS);
      ctx.clip();
      ctx.font = "600 13px Inter";
      ctx.strokeStyle = "#3fae6a";
      ctx.lineWidth = 2;
      ctx.setLineDash([10, 6]);
      // The range rings stay the current path for good.
      ctx.beginPath();
      for (let range = 80; range < RADIUS; range += 80) {
        ctx.moveTo(range, 0);
        ctx.arc(0, 0, range, 0, TAU);
      }
      return (frame) => {
        const step = frame % ROUND;
        const contacts = wander(step < SHOWN ? 120 : 0, SIDE, SIDE, frame);
        return () => {
          ctx.rotate(0.05);
          ctx.fillStyle = "rgba(4, 40, 24, 0.12)";
          ctx.fillRect(-SIDE, -SIDE, 2 * SIDE, 2 * SIDE);
          ctx.stroke();
          ctx.fillStyle = "#9dffc0";
          ctx.fillRect(0, -3, SIDE, 6);
          if (step === 0) {
            // An alert, which outlasts the contacts. Its end takes the beam back too.
            ctx.save();
            ctx.strokeStyle = colorOf(0);
            ctx.setLineDash([]);
          } else if (step === SHOWN + 9) ctx.restore();
          ctx.save();
          ctx.resetTransform();
          ctx.shadowBlur = 6;
          for (const [index, { look, x, y }] of contacts.entries()) {
            ctx.fillStyle = ctx.shadowColor = colorOf(look);
            ctx.fillText(nameOf(index), Math.round(x), Math.round(y));
          }
          ctx.restore();
        };
      };
    },
  };
}
