// The installed package, among the tools that people use it with.

import { assert, save } from "/harness/page.js";
import { assertAlike, assertPixel, imageOf, newCanvas, solid, wrapped } from "./common.js";

const message = (from) =>
  new Promise((resolve, reject) => {
    from.addEventListener("message", ({ data }) => resolve(JSON.stringify(data)), { once: true });
    setTimeout(() => reject(new Error("no answer")), 60_000);
  });

async function inWorker(broken) {
  const [worker, canvas] = [new Worker("worker.js", { type: "module" }), new OffscreenCanvas(128, 96)];
  worker.postMessage({ canvas, broken }, [canvas]);
  return message(worker).finally(() => worker.terminate());
}

async function konvaLayer(Konva, isWrapped) {
  const stage = new Konva.Stage({ container: document.createElement("div"), width: 320, height: 200 });
  const layer = new Konva.Layer({ listening: false });
  stage.add(layer);
  const canvas = layer.getNativeCanvasElement();
  if (isWrapped) await wrapped({}, canvas);
  const image = await imageOf(solid("#28c"));
  const clipped = new Konva.Group({ x: 230, y: 110, clip: { x: 0, y: 0, width: 60, height: 50 } });
  clipped.add(new Konva.Circle({ x: 40, y: 30, radius: 36, fill: "purple" }));
  const star = new Konva.Star({
    x: 150,
    y: 50,
    numPoints: 6,
    innerRadius: 16,
    outerRadius: 36,
    fill: "gold",
    stroke: "black",
  });
  layer.add(
    new Konva.Rect({
      x: 10,
      y: 10,
      width: 80,
      height: 50,
      cornerRadius: 8,
      fill: "teal",
      stroke: "navy",
      strokeWidth: 3,
    }),
    new Konva.Rect({
      x: 220,
      y: 10,
      width: 70,
      height: 50,
      fill: "white",
      shadowColor: "black",
      shadowBlur: 6,
    }),
    new Konva.Ellipse({
      x: 60,
      y: 100,
      radiusX: 40,
      radiusY: 20,
      fillLinearGradientEndPoint: { x: 40, y: 0 },
      fillLinearGradientColorStops: [0, "red", 1, "blue"],
    }),
    new Konva.Line({
      points: [10, 190, 60, 140, 110, 180, 160, 130],
      tension: 0.5,
      stroke: "green",
      dash: [8, 4],
      lineCap: "round",
    }),
    new Konva.Text({ x: 110, y: 95, width: 110, text: "Konva draws the same", fontSize: 16, fill: "#333" }),
    new Konva.Image({ image, x: 180, y: 145, width: 40, height: 40, rotation: 15, opacity: 0.7 }),
    clipped,
    star,
  );
  return { layer, star, context: canvas.getContext("2d") };
}

export const packaging = {
  async "the README's snippet draws"() {
    const [, snippet] = /```js\n(.*?)```/s.exec(await (await fetch("/README.md")).text());
    const canvas = newCanvas(320, 200);
    document.body.prepend(canvas);
    await import(URL.createObjectURL(new Blob([snippet], { type: "text/javascript" })));
    canvas.remove();
    assert(canvas.getContext("2d").stats.passed === 0, "it was not planned");
    assertPixel(canvas.getContext("2d"), 80, 40, [255, 128, 0, 255]);
  },

  async "the page that each guide starts with draws, and reports on it"() {
    for (const [guide, report] of [
      ["drop-in", /cached|stamped|stepped aside/i],
      ["javascript", /copied/],
    ]) {
      const frame = Object.assign(document.createElement("iframe"), { src: `/guides/${guide}.html` });
      document.body.prepend(frame);
      const said = () => frame.contentDocument.querySelector("pre")?.textContent ?? "";
      for (const start = performance.now(); !report.test(said()) && performance.now() - start < 60_000;) {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      assert(report.test(said()), `${guide} says: ${said()}`);
      const canvas = frame.contentDocument.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      frame.remove();
      assert(new Set(new Uint32Array(data.buffer)).size > 20, `${guide} drew nothing`);
    }
  },

  async "it works in a worker"() {
    const answer = await inWorker(false);
    assert(answer === '{"copied":1,"warnings":0,"pixel":"255,0,0,255"}', answer);
  },

  async "with no wasm it warns once, and draws straight through"() {
    const answer = await inWorker(true);
    assert(answer === '{"copied":0,"warnings":1,"pixel":"255,0,0,255"}', answer);
  },

  async "it stays out of Vue's reactivity"() {
    const { isReactive, ref } = await import("/vue/vue.esm-browser.prod.js");
    const context = await wrapped({}, newCanvas());
    const [alone, nested] = [ref(context), ref({ context })];
    assert(
      alone.value === context && isReactive(nested.value) && !isReactive(nested.value.context),
      "it was proxied",
    );
    nested.value.context.fillRect(0, 0, 8, 8);
    assertPixel(alone.value, 4, 4, [0, 0, 0, 255]);
  },

  async "Konva draws the same through it"() {
    const { default: Konva } = await import("/konva/lib/index.js");
    Konva.autoDrawEnabled = false;
    const [real, ours] = [await konvaLayer(Konva, false), await konvaLayer(Konva, true)];
    for (let frame = 0; frame < 60; frame++) {
      for (const { layer, star } of [real, ours]) {
        star.x(130 + frame);
        layer.draw();
      }
      ours.context.flush();
      // No pixel here has more than two draws, or two edges.
      if (frame % 20 === 19) await assertAlike(`konva ${frame}`, ours.context, real.context, () => 38);
    }
    await save("konva.png", ours.context.canvas);
    const { copied, passed } = ours.context.stats;
    assert(copied > 0 && passed === 0, String(ours.context.explain()));
  },
};
