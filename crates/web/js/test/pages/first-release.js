// A program written against the first release, which must keep working.
// It is never edited: what a later release adds gets a file of its own.

import { DrawList, createRenderer, wrap } from "prebake";
import { createGovernor, createLoop } from "prebake/frames";

const newCanvas = () => Object.assign(document.createElement("canvas"), { width: 40, height: 10 });
const pixelAt = (canvas, x) => canvas.getContext("2d").getImageData(x, 5, 1, 1).data.join();

async function dropIn(sheet) {
  const ctx = await wrap(newCanvas(), { snap: 1, strategy: "bake", cacheBudget: 1 << 20, damage: false });
  ctx.markStatic(sheet);
  const draw = () => {
    ctx.clearRect(0, 0, 40, 10);
    ctx.group(() => {
      ctx.drawImage(sheet, 0, 0, 10, 10);
      ctx.fillStyle = "blue";
      ctx.fillRect(10, 0, 10, 10);
    });
  };
  ctx.prewarm(draw);
  draw();
  ctx.flush();
  const [{ copied, baked }, [{ kind, reason }]] = [ctx.stats, ctx.explain().rows];
  const { version } = JSON.parse((await ctx.capture(draw)).scene);
  ctx.invalidate(sheet);
  ctx.dispose();
  return [copied, baked, kind, reason, version > 0, pixelAt(ctx.canvas, 5), pixelAt(ctx.canvas, 15)];
}

async function lists(sheet) {
  const [renderer, list] = [await createRenderer(newCanvas(), { backend: "canvas2d" }), new DrawList()];
  list.reset("black");
  list.sprite(sheet, 0, 0).source(0, 0, 2, 2).size(10, 10);
  list.group([1, 0, 0, 1, 10, 0], (group) => {
    group.rect(0, 0, 10, 10, "blue").stroke("white", 1);
    group.text("A", 22, 9, { size: 9, fill: "white" });
  });
  list.layer([1, 0, 0, 1, 25, 5], 1, (layer) => layer.circle(0, 0, 4, "lime"));
  const { skipped } = renderer.render(list);
  renderer.release(sheet);
  renderer.dispose();
  return [skipped, ...[5, 15, 25].map((x) => pixelAt(renderer.canvas, x))];
}

async function frames() {
  const { promise, resolve } = Promise.withResolvers();
  const governor = await createGovernor(() => resolve(["refreshed"]), { share: 0.15 });
  const loop = await createLoop(({ deltaMs }) => deltaMs >= 0 && governor.markChanged(), { cap: 80 });
  return promise.finally(() => loop.stop());
}

export async function run() {
  const sheet = newCanvas();
  Object.assign(sheet.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 40, 10);
  return [...(await dropIn(sheet)), ...(await lists(sheet)), ...(await frames())].join(" ");
}

export const EXPECTED =
  "1 0 group cached true 255,0,0,255 0,0,255,255 0 255,0,0,255 0,0,255,255 0,255,0,255 refreshed";
