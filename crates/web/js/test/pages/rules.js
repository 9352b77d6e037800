// Canvas's own rules, where a deferred draw could break them.

import { assert } from "/harness/page.js";
import {
  assertAlike,
  assertPixel,
  imageOf,
  newCanvas,
  pixelsOf,
  plain,
  solid,
  thrownBy,
  wrapped,
} from "./common.js";

const [RED, BLUE, BLACK, NONE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
  [0, 0, 0, 0],
];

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

  async "it is the browser's own object, so a context that was taken before is planned too"() {
    const real = plain();
    const names = (each) => {
      const all = [];
      for (const name in each) all.push(name);
      return all.toSorted().join();
    };
    const before = names(real);
    real.scale(2, 2);
    assert((await wrapped({}, real.canvas)) === real && names(real) === before, "it is another object");
    real.fillRect(4, 4, 4, 4);
    assert(real.stats.direct === 1, JSON.stringify(real.stats));
    assertPixel(real, 15, 15, BLACK);
  },

  async "states and a clip that were saved before wrapping are still there"() {
    const [context, real] = [plain(), plain()];
    for (const each of [context, real]) {
      Object.assign(each, { fillStyle: "red" }).save();
      each.rect(0, 0, 20, 20);
      each.clip();
      each.fillStyle = "blue";
    }
    await wrapped({}, context.canvas);
    for (const each of [context, real]) {
      each.fillRect(10, 10, 50, 50);
      each.restore();
      each.restore();
      each.fillRect(40, 0, 9, 9);
    }
    await assertAlike("inherited", context, real, () => 0);
  },

  async "dispose hands over the saved states, the clips and the path"() {
    const [context, real] = [await wrapped(), plain()];
    for (const each of [context, real]) {
      Object.assign(each, { fillStyle: "red" }).save();
      each.arc(30, 30, 20, 0, 7);
      each.clip();
      each.translate(8, 0);
      each.beginPath();
      each.rect(0, 20, 80, 10);
      each.fillStyle = "blue";
      each.dispose?.();
      each.fill();
      each.restore();
      each.fillRect(70, 0, 9, 9);
    }
    await assertAlike("disposed", context, real, () => 0);
  },

  async "a gradient is the browser's own, which any context can use"() {
    const [context, real] = [await wrapped(), plain()];
    real.fillStyle = context.createLinearGradient(0, 0, 9, 0);
    real.fillStyle.addColorStop(0, "red");
    real.fillRect(0, 0, 9, 9);
    assertPixel(real, 4, 4, RED);
    assert(
      thrownBy(() => real.fillStyle.addColorStop(2, "red")) === "IndexSizeError",
      "a bad stop was taken",
    );
  },

  async "a blank canvas that is drawn from can still be given any kind of context"() {
    const [context, blank] = [await wrapped(), newCanvas()];
    for (let frame = 0; frame < 3; frame++) {
      context.drawImage(blank, 0, 0);
      context.flush();
    }
    assert(blank.getContext("bitmaprenderer") !== null, "it was given a 2D context");
  },

  async "an SVG with no size of its own is as large as the browser makes it"() {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0h10v10z"/></svg>`;
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
    });
    await image.decode();
    const [context, real] = [await wrapped({ strategy: "bake" }), plain()];
    for (const each of [context, real]) {
      each.drawImage(image, 4, 4);
      each.drawImage(image, 2, 50, 40, 40);
    }
    await assertAlike("unsized svg", context, real, () => 20.5);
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

  async "a colour in hsl() is the very one that the browser makes of it"() {
    const [context, real] = [await wrapped(), plain()];
    for (let index = 0; index < 128 * 96; index++) {
      const [hue, saturation] = [index % 2 ? index % 721 : index * 0.037, (index * 7) % 103];
      const css = `hsl(${hue}, ${saturation}%, ${index % 3 ? (index * 5) % 101 : (index * 0.013) % 100}%)`;
      for (const each of [context, real])
        Object.assign(each, { fillStyle: css }).fillRect(index % 128, index >> 7, 1, 1);
    }
    const [found, expected] = [context, real].map(pixelsOf);
    const at = found.findIndex((level, index) => level !== expected[index]);
    assert(at < 0, `colour ${at >> 2} has ${found[at]} for ${expected[at]}`);
  },

  async "a blend that makes nothing of a transparent fill is a clear"() {
    for (const operation of ["source-in", "source-out", "destination-in", "destination-atop", "copy"]) {
      const [context, real] = [await wrapped(), plain()];
      for (const each of [context, real]) {
        each.fillRect(0, 0, 50, 50);
        Object.assign(each, { globalCompositeOperation: operation, fillStyle: "transparent" });
        each.fillRect(0, 0, 128, 96);
        Object.assign(each, { globalCompositeOperation: "source-over", fillStyle: "red" });
        each.fillRect(9, 9, 9, 9);
      }
      assert(context.stats.direct === 1, `${operation}: ${context.explain()}`);
      await assertAlike(operation, context, real, () => 0);
    }
  },

  async "after dispose the canvas is the browser's again, and the context still draws"() {
    const context = await wrapped();
    context.fillStyle = "red";
    context.fillRect(0, 0, 8, 8);
    context.dispose();
    context.fillRect(8, 0, 8, 8);
    assert(
      context.fillRect === CanvasRenderingContext2D.prototype.fillRect && context.profile === undefined,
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
