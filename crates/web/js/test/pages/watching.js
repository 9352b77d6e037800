// A source that changes is never drawn stale.

import { assert } from "/harness/page.js";
import { assertPixel, frame, newCanvas, plain, solid, wrapped } from "./common.js";

const [RED, BLUE, NONE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const { prototype } = CanvasRenderingContext2D;
const blue = solid("blue");

/** A context that has baked a red canvas, and what draws the next frame. */
async function baked(options, source = plain(solid("red"))) {
  const context = await wrapped({ strategy: "bake", ...options });
  const draw = () => frame(context, () => context.drawImage(source.canvas, 0, 0, 40, 40));
  for (let step = 0; step < 5; step++) draw();
  return { context, source, draw };
}

const WRITES = {
  "a draw": (source) => source.drawImage(blue, 0, 0),
  putImageData: (source) => source.putImageData(plain(blue).getImageData(0, 0, 16, 16), 0, 0),
  "a draw through the prototype": (source) => prototype.drawImage.call(source, blue, 0, 0),
};

export const watching = {
  ...Object.fromEntries(
    Object.entries(WRITES).map(([name, write]) => [
      `a baked canvas follows ${name}`,
      async () => {
        const { context, source, draw } = await baked();
        assert(context.stats.unchanged === 1 && context.stats.passed === 0, String(context.explain()));
        write(source);
        draw();
        assertPixel(context, 20, 20, BLUE);
      },
    ]),
  ),

  async "a baked canvas follows a method that was bound before it was seen, and is then never baked"() {
    const source = plain(solid("red"));
    const write = source.drawImage.bind(source);
    const { context, draw } = await baked({}, source);
    for (const [picture, color] of [
      [blue, BLUE],
      [solid("red"), RED],
    ]) {
      write(picture, 0, 0);
      assert(draw().passed === 1, String(context.explain()));
      assertPixel(context, 20, 20, color);
    }
  },

  async "a canvas that changes twice in a frame shows each state, even past the watchers"() {
    for (const fillRect of [undefined, prototype.fillRect]) {
      const { context, source } = await baked();
      frame(context, () => {
        for (const [index, fillStyle] of ["red", "blue", "red"].entries()) {
          source.fillStyle = fillStyle;
          (fillRect ?? source.fillRect).call(source, 0, 0, 16, 16);
          context.drawImage(source.canvas, index * 40, 0, 30, 30);
        }
        source.canvas.width = 16;
      });
      for (const [index, color] of [RED, BLUE, RED].entries()) assertPixel(context, index * 40 + 9, 9, color);
    }
  },

  async "a canvas that changes in most frames is just drawn, and is baked again once it rests"() {
    const { context, source, draw } = await baked();
    for (let step = 0; step < 10; step++) {
      source.fillRect(0, 0, 1, 1);
      draw();
    }
    assert(context.stats.baked === 0 && /most frames/.test(context.explain()), String(context.explain()));
    for (let step = 0; step < 10; step++) draw();
    assert(context.stats.passed === 0, String(context.explain()));
  },

  async "with watchCanvases off, a canvas is left alone and drawn at once, unless it is static"() {
    const { context, source, draw } = await baked({ watchCanvases: false });
    assert(
      context.stats.passed === 1 && Object.getPrototypeOf(source) === prototype,
      String(context.explain()),
    );
    context.markStatic(source.canvas);
    assert(draw().copied === 1, String(context.explain()));
    source.drawImage(blue, 0, 0);
    context.invalidate(source.canvas);
    draw();
    assertPixel(context, 20, 20, BLUE);
  },

  async "a canvas that is blank at first is watched once it is painted"() {
    const { context, source, draw } = await baked({}, plain(newCanvas(16, 16)));
    assertPixel(context, 20, 20, NONE);
    source.drawImage(blue, 0, 0);
    for (let step = 0; step < 8; step++) {
      draw();
      assertPixel(context, 20, 20, BLUE);
    }
    assert(context.stats.passed === 0, String(context.explain()));
  },

  async "a bitmap that is closed or given away after its draw still appears"() {
    const context = await wrapped();
    const [kept, given] = [await createImageBitmap(blue), await createImageBitmap(blue)];
    for (let step = 0; step < 9; step++) frame(context, () => context.drawImage(kept, step, 30));
    frame(context, () => {
      context.drawImage(kept, 0, 0);
      kept.close();
      context.drawImage(given, 20, 0);
      structuredClone(given, { transfer: [given] });
    });
    for (const x of [8, 28]) assertPixel(context, x, 8, BLUE);
  },
};
