// A browser compiles each function when it is first called, which would add 10 to 30 ms to the first
// frame. So the engine's start includes a few small frames on a spare canvas.

import { ownContext } from "../spare.js";
import { dispose, stepAsideNow } from "./aside/switching.js";
import { forgetPace } from "./calibration.js";
import { plan } from "./members/overlay.js";
import type { Context } from "./record/state.js";
import { settingsOf } from "./settings.js";

const SIDE = 128;
const THINGS = 24;
let isWarm = false;

/** It also has canvases of the same kind as `like` measured. */
export function warmUp(
  like: HTMLCanvasElement | OffscreenCanvas | undefined,
  attributes?: CanvasRenderingContext2DSettings,
): void {
  if (isWarm) return;
  isWarm = true;
  const canvas =
    like && "ownerDocument" in like ? like.ownerDocument.createElement("canvas") : new OffscreenCanvas(1, 1);
  const context = ownContext(Object.assign(canvas, { width: SIDE, height: SIDE }), attributes);
  const picture = ownContext(new OffscreenCanvas(4, 4), { willReadFrequently: true });
  picture.fillRect(0, 0, 4, 4);
  const draw = (things = THINGS): void => drawThings(context, picture.canvas, things);
  const session = plan(context, settingsOf({}));
  session.prewarm(() => draw(1), Infinity);
  for (let frame = 0; frame < 2; frame++) {
    draw();
    session.endFrame();
  }
  draw();
  stepAsideNow(session, "it is warming up");
  session.aside!.takeLook();
  for (let frame = 0; frame < 2; frame++) {
    draw();
    session.aside?.endFrame();
  }
  dispose(session);
  canvas.width = 0;
  forgetPace();
}

function drawThings(context: Context, picture: CanvasImageSource, things: number): void {
  context.clearRect(0, 0, SIDE, SIDE);
  for (let thing = 0; thing < things; thing++) {
    context.save();
    context.translate(thing * 4.3, 40);
    context.fillStyle = "#08f";
    context.fillRect(0, 0, 3, 3);
    context.beginPath();
    context.moveTo(0, 0);
    context.lineTo(9, 4);
    context.arc(4, 9, 4, 0, 4);
    context.fill();
    context.stroke();
    context.fillText("a", 0, 0);
    context.drawImage(picture, 0, 0);
    context.restore();
  }
}
