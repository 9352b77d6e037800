// `install`, each time in a window of its own.

import { assert } from "/harness/page.js";
import { assertAlike, assertPixel, frame, inWindow, plain } from "./common.js";

const [RED, BLUE, BLACK] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
];

const TESTS = {
  async "a context works at once, and keeps its state, clip and path when the engine comes"({
    install,
    context,
  }) {
    const loading = install({ snap: 0 });
    const [ours, real] = [context(), plain()];
    for (const each of [ours, real]) {
      Object.assign(each, { fillStyle: "red" }).fillRect(100, 0, 9, 9);
      each.save();
      each.arc(30, 30, 20, 0, 7);
      each.clip();
      each.fillStyle = "blue";
      each.fillRect(0, 0, 30, 30);
      each.beginPath();
      each.rect(0, 35, 80, 10);
    }
    assertPixel(ours, 104, 4, RED);
    assert(ours.profile === undefined && ours.stats.passed === 2, JSON.stringify(ours.stats));
    await loading;
    for (const each of [ours, real]) {
      each.fill();
      each.restore();
      each.fillRect(70, 0, 9, 9);
    }
    assert(ours.stats.direct === 2 && ours.stats.passed === 0, JSON.stringify(ours.stats));
    await assertAlike("engine comes", ours, real, () => 20.5);
  },

  async "only the chosen canvases are planned, and the rest are watched"({ window, install, wrap, context }) {
    await install({ strategy: "bake", only: (canvas) => canvas.width > 100 });
    const [main, sprite] = [context(), context(16, 16)];
    const { fillRect } = window.CanvasRenderingContext2D.prototype;
    const draw = () => frame(main, () => main.drawImage(sprite.canvas, 0, 0, 40, 40));
    assert(draw().baked === 1 && sprite.stats === undefined, String(main.explain()));
    fillRect.call(sprite, 0, 0, 16, 16);
    assert(draw().baked === 1, String(main.explain()));
    assertPixel(main, 20, 20, BLACK);
    assert((await wrap(sprite.canvas)) === sprite && sprite.profile !== undefined, "wrap left it unplanned");
  },

  async "wrap gives a planned canvas its own options"({ install, wrap, context }) {
    await install();
    const ours = Object.assign(context(), { fillStyle: "red" });
    assert((await wrap(ours.canvas, { snap: 1 })) === ours, "it is another context");
    ours.fillRect(0.4, 0, 4, 4);
    assertPixel(ours, 0, 0, RED);
  },

  async "calls through the prototype, and helpers on it, are planned in order"({ window, install, context }) {
    const { prototype } = window.CanvasRenderingContext2D;
    prototype.square = function (x) {
      this.fillRect(x, 0, 8, 8);
    };
    await install();
    const ours = context();
    ours.fillRect(0, 0, 30, 8);
    Object.getOwnPropertyDescriptor(prototype, "fillStyle").set.call(ours, "blue");
    prototype.translate.call(ours, 10, 0);
    ours.square(10);
    prototype.fillRect.call(ours, 0, 0, 8, 8);
    assert(ours.stats.direct === 3, JSON.stringify(ours.stats));
    for (const [x, color] of [
      [4, BLACK],
      [14, BLUE],
      [24, BLUE],
    ])
      assertPixel(ours, x, 4, color);
  },

  async "every reader sees the draws of the same task"({ window, install, context }) {
    await install({ only: (canvas) => canvas.width > 100 });
    const readers = {
      drawImage: (canvas) => (context(9, 9).drawImage(canvas, 0, 0), canvas),
      createPattern: (canvas) => (context(9, 9).createPattern(canvas, "repeat"), canvas),
      createImageBitmap: (canvas) => window.createImageBitmap(canvas),
      VideoFrame: (canvas) => new window.VideoFrame(canvas, { timestamp: 0 }),
    };
    for (const [name, read] of Object.entries(readers)) {
      const [ours, copy] = [context(), plain()];
      ours.fillRect(0, 0, 8, 8);
      const picture = read(ours.canvas);
      // This window's own context has no hooks, and so flushes nothing.
      copy.drawImage(name === "createImageBitmap" ? await picture : picture, 0, 0);
      picture.close?.();
      assert(copy.getImageData(4, 4, 1, 1).data[3] === 255, `${name} read a blank canvas`);
    }
  },

  async "a bitmap is drawn before it is sent away"({ window, install, context }) {
    await install({ strategy: "direct" });
    const [ours, sprite] = [context(), context(8, 8)];
    sprite.fillRect(0, 0, 8, 8);
    const bitmap = await window.createImageBitmap(sprite.canvas);
    for (let count = 0; count < 9; count++) frame(ours, () => ours.drawImage(bitmap, 0, 0));
    ours.drawImage(bitmap, 20, 0);
    new window.MessageChannel().port1.postMessage(bitmap, [bitmap]);
    assertPixel(ours, 24, 4, BLACK);
  },

  async "a Path2D that is made anew for each draw is known by its content"({ window, install, context }) {
    await install({ strategy: "bake" });
    const ours = context();
    const { baked, copied } = frame(ours, () => {
      for (const x of [10, 40, 70]) {
        const path = new window.Path2D();
        path.arc(x, 20, 9, 0, 4);
        ours.stroke(path);
        ours.setTransform(1, 0, 0, 1, x, 50);
        ours.fill(new window.Path2D("M0 0 h20 v9 Z"));
        ours.resetTransform();
      }
    });
    assert(
      baked === 2 && copied === 6 && new window.Path2D().constructor === window.Path2D,
      String(ours.explain()),
    );
  },

  async "a renderer of lists keeps its canvas to itself"({ window, install, createRenderer, DrawList }) {
    await install();
    const renderer = await createRenderer(window.document.createElement("canvas"), { backend: "canvas2d" });
    renderer.render(new DrawList().reset("red"));
    const copy = plain();
    copy.drawImage(renderer.canvas, 0, 0);
    assertPixel(copy, 4, 4, RED);
  },

  async "bad options are refused by name"({ install }) {
    for (const [options, name] of [
      [{ only: true }, "only"],
      [{ snap: 3 }, "snap"],
    ]) {
      const error = await install(options).catch((thrown) => thrown);
      assert(error?.name === "TypeError" && error.message.includes(name), String(error));
    }
  },
};

export const installing = Object.fromEntries(
  Object.entries(TESTS).map(([name, test]) => [`install: ${name}`, () => inWindow(test)]),
);
