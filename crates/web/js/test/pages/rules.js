// Canvas's own rules, where a deferred draw could break them.

import { assert } from "/harness/page.js";
import { assertAlike, assertPixel, imageOf, newCanvas, plain, solid, wrapped } from "./common.js";

const [RED, BLUE, BLACK, NONE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
  [0, 0, 0, 0],
];

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error.name;
  }
}

export const rules = {
  async "it has every member of the browser's context, and changes no prototype"() {
    const own = () =>
      JSON.stringify(
        [HTMLCanvasElement, CanvasRenderingContext2D].map((type) =>
          Object.entries(Object.getOwnPropertyDescriptors(type.prototype)).map(([name, member]) => [
            name,
            String(member.get ?? member.value),
          ]),
        ),
      );
    const [before, real, context] = [own(), plain(), await wrapped()];
    for (const name in real) assert(typeof context[name] === typeof real[name], name);
    assert(context instanceof CanvasRenderingContext2D && own() === before, "a prototype differs");
    assert(
      context.canvas.getContext("2d") === context && context.canvas.getContext("webgl") === null,
      "getContext",
    );
    assert((await wrapped({}, context.canvas)) === context, "wrapping twice made another");
  },

  async "every reader of the canvas sees what was drawn, and pixels persist"() {
    const [context, real] = [await wrapped(), plain()];
    for (const each of [context, real]) each.fillRect(0, 0, 8, 8);
    assert(context.canvas.toDataURL() === real.canvas.toDataURL(), "toDataURL");
    context.fillRect(8, 0, 8, 8);
    real.drawImage(
      await createImageBitmap(await new Promise((resolve) => context.canvas.toBlob(resolve))),
      0,
      0,
    );
    assertPixel(real, 12, 4, BLACK);
    context.fillRect(16, 0, 8, 8);
    await Promise.resolve();
    real.drawImage(context.canvas, 0, 0);
    for (const x of [4, 12, 20]) assertPixel(real, x, 4, BLACK);
  },

  async "resizing clears pixels, state and waiting draws"() {
    const context = await wrapped();
    for (const resize of [
      (canvas) => (canvas.width = Number(canvas.width)),
      (canvas) => canvas.setAttribute("height", "96"),
      () => context.reset(),
    ]) {
      for (let frame = 0; frame < 2; frame++) {
        context.clearRect(0, 0, 128, 96);
        context.fillRect(0, 0, 8, 8);
        assertPixel(context, 4, 4, BLACK);
      }
      context.save();
      context.fillStyle = "red";
      context.translate(20, 0);
      context.fillRect(0, 0, 8, 8);
      resize(context.canvas);
      assert(context.fillStyle === "#000000" && context.getTransform().isIdentity, "the state is left");
      for (const x of [4, 24]) assertPixel(context, x, 4, NONE);
    }
  },

  async "state that was set before wrapping stays"() {
    const real = plain();
    Object.assign(real, { fillStyle: "red", font: "20px serif", shadowOffsetX: 4 }).translate(20, 0);
    const context = await wrapped({}, real.canvas);
    context.fillRect(0, 0, 8, 8);
    assertPixel(context, 24, 4, RED);
    assert(context.font === "20px serif" && context.shadowOffsetX === 4, "some was lost");
  },

  async "changing a source or a style after a draw does not alter that draw"() {
    const [context, canvas] = [await wrapped(), solid("red")];
    const [bitmap, image, blue] = [
      await createImageBitmap(canvas),
      await imageOf(canvas),
      await imageOf(solid("blue")),
    ];
    const [gradient, path] = [context.createLinearGradient(0, 0, 1, 0), new Path2D("M60 0 h16 v16 h-16 Z")];
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    context.drawImage(image, 20, 0);
    image.src = blue.src;
    context.drawImage(canvas, 40, 0);
    canvas.width = 16;
    gradient.addColorStop(0, "red");
    context.fillStyle = gradient;
    context.fill(path);
    gradient.addColorStop(1, "blue");
    path.rect(80, 0, 16, 16);
    for (const x of [8, 28, 48, 68]) assertPixel(context, x, 8, RED);
    assertPixel(context, 88, 8, NONE);
    assert(
      thrownBy(() => context.drawImage(bitmap, 0, 0)) === "InvalidStateError",
      "a closed bitmap was drawn",
    );
    await image.decode();
    context.drawImage(image, 20, 0);
    assertPixel(context, 28, 8, BLUE);
  },

  async "wrapped contexts flush each other"() {
    const [one, other] = [await wrapped(), await wrapped()];
    one.fillRect(0, 0, 8, 8);
    other.drawImage(one.canvas, 0, 0);
    one.fillRect(8, 0, 8, 8);
    other.fillStyle = other.createPattern(one.canvas, "repeat");
    other.fillRect(8, 0, 8, 8);
    for (const x of [4, 12]) assertPixel(other, x, 4, BLACK);
  },

  async "a picture from another origin is planned and baked, and taints the canvas"() {
    // The same server under its other name.
    const image = Object.assign(new Image(), { src: `http://localhost:${location.port}/art/bee.png` });
    await image.decode();
    for (const source of [image, await createImageBitmap(image)]) {
      const context = await wrapped({ strategy: "bake" });
      context.rotate(0.2);
      context.drawImage(source, 20, 10);
      assert(context.stats.baked === 1, JSON.stringify(context.stats));
      assert(thrownBy(() => context.getImageData(0, 0, 1, 1)) === "SecurityError", "it can be read");
    }
  },

  async "a font that arrives late refreshes what was baked and measured"() {
    const [context, real] = [await wrapped({ strategy: "bake" }), plain()];
    const draw = (each) => {
      each.clearRect(0, 0, 128, 96);
      each.font = "20pt Late, monospace";
      each.fillText("Éf late", 10, 50);
      return each.measureText("Éf late").width;
    };
    const before = draw(context);
    assert(context.measureText("Éf late") === context.measureText("Éf late"), "it is measured each time");
    document.fonts.add(await new FontFace("Late", "url(/fonts/TestSerif-Italic.otf)").load());
    const after = draw(context);
    assert(after === draw(real) && after !== before, `${before}, then ${after}`);
    await assertAlike("late font", context, real, () => 20.5);
  },

  async "an image that is still loading draws nothing, and then appears"() {
    const context = await wrapped({ strategy: "bake" });
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(await new Promise((resolve) => solid("red").toBlob(resolve))),
    });
    context.drawImage(image, 0, 0, 40, 40);
    assertPixel(context, 20, 20, NONE);
    await image.decode();
    context.drawImage(image, 0, 0, 40, 40);
    assertPixel(context, 20, 20, RED);
  },

  async "after dispose the canvas is the browser's again, and the context still draws"() {
    const context = await wrapped();
    context.fillStyle = "red";
    context.fillRect(0, 0, 8, 8);
    context.dispose();
    context.fillRect(8, 0, 8, 8);
    assert(
      Object.getOwnPropertyNames(context.canvas).length === 0 && context.canvas.getContext("2d") !== context,
      "it is still wrapped",
    );
    for (const x of [4, 12]) assertPixel(context, x, 4, RED);
  },

  async "bad options are refused by name"() {
    for (const [options, name] of [
      [{ snap: 2 }, "snap"],
      [{ strategy: "fast" }, "strategy"],
      [{ profile: { version: 2 } }, "version"],
    ]) {
      const error = await wrapped(options, newCanvas()).catch((thrown) => thrown);
      assert(error instanceof TypeError && error.message.includes(name), String(error));
    }
  },
};
