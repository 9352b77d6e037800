import { assert, save } from "/harness/page.js";
import {
  assertAlike,
  assertPixel,
  frame,
  imageOf,
  newCanvas,
  pixelsOf,
  plain,
  solid,
  wrapped,
} from "./common.js";

function plate(context, x, y) {
  context.save();
  context.translate(x, y);
  context.fillStyle = "rgba(0, 0, 0, 0.6)";
  context.fillRect(0, 0, 70, 24);
  context.fillStyle = "white";
  context.font = "11pt sans-serif";
  context.fillText("Ada 120", 4, 15);
  context.beginPath();
  context.roundRect(4, 18, 60, 4, 2);
  context.fill();
  context.restore();
}

export const planning = {
  async "a span becomes one copy, wherever it moves"() {
    const [context, real] = [await wrapped(), plain()];
    for (let step = 0; step < 200; step++) frame(context, () => plate(context, 3.3 + (step % 40), 20));
    const { copied, direct, baked } = frame(context, () => plate(context, 47.3, 50));
    assert(copied === 1 && direct === 0 && baked === 0, JSON.stringify(context.stats));
    const [row] = context.explain().rows;
    assert(row.kind === "group" && row.reason === "cached" && row.bytes > 0, String(context.explain()));
    plate(real, 47.3, 50);
    await assertAlike("span", context, real, () => 23.5);
  },

  async "an inferred group moves nothing, and one that is asked for is rigid"() {
    const bars = (context) => [0.3, 10.3].forEach((x) => context.fillRect(x, 0, 4, 4));
    const pictures = [];
    for (const around of [
      (context) => bars(context),
      (context) => (context.save(), bars(context), context.restore()),
      (context) => context.group(() => bars(context)),
    ]) {
      const context = await wrapped({ snap: 1, strategy: "bake" });
      context.translate(10.3, 0);
      around(context);
      pictures.push(pixelsOf(context).findIndex((value) => value > 0) >> 2);
    }
    assert(pictures.join() === "11,11,10", pictures.join());
  },

  async "a path is known wherever its coordinates put it"() {
    const context = await wrapped({ strategy: "bake" });
    for (const x of [10.1, 40.1, 70.1]) {
      context.beginPath();
      context.moveTo(x, 5);
      context.lineTo(x + 20, 30);
      context.lineTo(x, 30);
      context.fill();
    }
    assert(context.stats.baked === 1 && context.stats.copied === 3, JSON.stringify(context.stats));
  },

  async "an unchanged frame draws nothing, unless something else touched the canvas"() {
    const context = await wrapped({ strategy: "bake" });
    const draw = () => plate(context, 5, 5);
    frame(context, draw);
    assert(frame(context, draw).calls === 0, JSON.stringify(context.stats));
    context.putImageData(plain(solid("red")).getImageData(0, 0, 16, 16), 100, 70);
    frame(context, draw);
    assertPixel(context, 105, 75, [0, 0, 0, 0]);
  },

  async "setting the size clears, and damage is tracked after it, inside one save too"() {
    const context = await wrapped({ snap: "rigid" }, newCanvas(640, 480));
    let stats;
    for (let step = 0; step < 80; step++) {
      context.canvas.width = 640;
      context.save();
      for (let index = 0; index < 24; index++) plate(context, (index % 6) * 100, 100 + (index >> 3) * 100);
      // It rests for a while, which must not make one bake of the whole frame.
      context.fillRect(Math.min(step, 10) + Math.max(step - 78, 0) * 9, 10, 5, 5);
      context.restore();
      ({ stats } = context);
    }
    assert(stats.unchanged === 24 && stats.direct === 1 && stats.pixels < 9000, JSON.stringify(stats));
    assertPixel(context, 12, 12, [0, 0, 0, 0]);
    assertPixel(context, 21, 12, [0, 0, 0, 255]);
  },

  async "a frame with several flushes is counted and explained whole"() {
    const [context, gl] = [await wrapped({ strategy: "bake" }), newCanvas()];
    gl.getContext("bitmaprenderer").transferFromImageBitmap(await createImageBitmap(solid("red")));
    const { copied, passed } = frame(context, () => {
      plate(context, 5, 5);
      context.getImageData(0, 0, 1, 1);
      plate(context, 5, 35);
      context.drawImage(gl, 100, 0);
      plate(context, 5, 65);
    });
    const explanation = context.explain();
    const groups = explanation.rows
      .filter(({ kind }) => kind === "group")
      .reduce((sum, row) => sum + row.count, 0);
    assert(copied === 3 && passed === 1 && groups === 3, String(explanation));
    assert(
      /cannot be watched/.test(explanation.passed[0].cause) && /markStatic/.test(explanation),
      String(explanation),
    );
  },

  async "flushes share their frame's time for baking"() {
    const context = await wrapped({ bakeBudgetMs: 1e-6, damage: false });
    const draw = () => {
      for (let index = 0; index < 6; index++) {
        context.shadowColor = "red";
        context.shadowBlur = 9;
        context.fillRect(30, 30, 20 + index, 20);
        context.getImageData(0, 0, 1, 1);
      }
    };
    const bakes = Array.from({ length: 40 }, () => frame(context, draw).baked);
    assert(Math.max(...bakes) === 1 && context.stats.copied === 6, bakes.join());
  },

  async "prewarm bakes single things, so that frames which arrange them anew bake nothing"() {
    const [context, hat] = [
      await wrapped({ snap: "rigid" }, newCanvas(400, 300)),
      await imageOf(solid("red")),
    ];
    const figure = (x, y, lift) => {
      context.save();
      context.translate(x, y);
      context.drawImage(hat, 0, -lift, 40, 30);
      context.strokeText("Ada", lift, 40);
      context.restore();
      context.shadowColor = "blue";
      context.shadowBlur = 4;
      context.beginPath();
      context.arc(x + lift / 3, y + 50, 9, 0, 7);
      context.stroke();
      context.shadowBlur = 0;
    };
    assert(
      context.prewarm(() => figure(50, 50, 0)),
      "it did not finish",
    );
    for (let step = 0; step < 150; step++) {
      const { baked, copied, unchanged } = frame(context, () =>
        figure(60 + step * 1.37, 70 + step / 7, 1 + (step >> 6)),
      );
      assert(baked === 0 && copied + unchanged === 3, `in frame ${step}: ${context.explain()}`);
    }
  },

  async "a sample frame that starts by setting the size starts from the default state"() {
    const context = await wrapped({ strategy: "bake" });
    const draw = () => {
      context.canvas.width = context.canvas.width | 0;
      context.scale(2, 2);
      plate(context, 5, 5);
    };
    context.scale(3, 3);
    context.prewarm(draw);
    assert(context.getTransform().a === 3, "the sample changed the state");
    draw();
    assert(context.stats.baked === 0 && context.stats.copied > 0, String(context.explain()));
  },

  async "a Path2D whose outline is far out of sight is not cut to its hole"() {
    const context = await wrapped({ strategy: "bake" });
    const mask = new Path2D("M-1e5 -1e5H1e5V1e5H-1e5Z M40 40h20v20h-20z");
    for (let count = 0; count < 6; count++) {
      frame(context, () => context.fill(mask, "evenodd"));
      assertPixel(context, 4, 4, [0, 0, 0, 255]);
      assertPixel(context, 50, 50, [0, 0, 0, 0]);
    }
  },

  async "prewarm bakes and draws nothing"() {
    const context = await wrapped();
    assert(
      context.prewarm(() => (plate(context, 5, 5), context.drawImage(solid("red"), 0, 0))),
      "it did not finish",
    );
    assert(
      pixelsOf(context).every((value) => value === 0),
      "it drew",
    );
    const { copied, baked } = frame(context, () => plate(context, 30, 40));
    assert(copied === 1 && baked === 0, JSON.stringify(context.stats));
  },

  async "a profile is saved as JSON, and can be forced"() {
    const { profile } = await wrapped();
    await save("profile.json", JSON.stringify(profile));
    const dear = { ...JSON.parse(JSON.stringify(profile)), bake: { per_call: 2 ** 50, per_pixel: 0 } };
    const context = await wrapped({ profile: dear });
    for (let step = 0; step < 50; step++) frame(context, () => plate(context, step, 20));
    assert(
      context.stats.copied === 0 && context.profile.bake.per_call === 2 ** 50,
      JSON.stringify(context.stats),
    );
    const [saved, other] = [await wrapped({ savedProfile: dear }), await wrapped()];
    assert(saved.profile.bake.per_call === 2 ** 50, "the saved profile was not loaded");
    assert(other.profile.bake.per_call < 2 ** 50, "one canvas's profile has reached another");
  },

  async "capture writes a scene, and lists what it cannot save"() {
    const [context, bitmap] = [await wrapped(), await createImageBitmap(solid("red"))];
    const { scene, unsaved } = await context.capture(() => {
      context.clearRect(0, 0, 128, 96);
      plate(context, 5, 5);
      context.drawImage(bitmap, 90, 10, 30, 30);
      context.fill(new Path2D("M0 90 h9 v9 Z"));
      context.beginPath();
      context.arc(30, 60, 20, 0, 4, true);
      context.lineTo(60, 80);
      context.arcTo(100, 80, 100, 50, 15);
      context.stroke();
    });
    await save("capture.json", scene);
    await save("capture.png", context.canvas);
    const { frames, images } = JSON.parse(scene);
    assert(
      frames[0].map(({ op }) => op).join() === "group,sprite,path" &&
        images.image0.startsWith("data:image/png"),
      scene,
    );
    assert(unsaved.length === 2 && /font.*Path2D/.test(JSON.stringify(unsaved)), JSON.stringify(unsaved));
  },

  async "capture writes the file that the scene crate's tests open"() {
    const [context, bitmap] = [await wrapped(), await createImageBitmap(solid("red"))];
    const { scene, unsaved } = await context.capture(() => {
      context.fillStyle = "white";
      context.fillRect(0, 0, 128, 96);
      context.imageSmoothingEnabled = false;
      context.drawImage(bitmap, 4, 4, 40, 40);
      context.save();
      context.translate(4, 4);
      context.beginPath();
      context.roundRect(0, 0, 60, 40, 8);
      context.clip();
      Object.assign(context, { fillStyle: "blue", globalCompositeOperation: "multiply" });
      context.fillRect(30, 0, 60, 40);
      context.restore();
      context.beginPath();
      context.rect(70, 10, 40, 40);
      context.moveTo(100, 30);
      context.arc(90, 30, 10, 0, 7);
      context.fillStyle = "rgb(0 128 0)";
      context.fill("evenodd");
      Object.assign(context, { lineWidth: 4, lineCap: "round", lineJoin: "bevel", globalAlpha: 0.5 });
      context.setLineDash([12, 8]);
      context.strokeRect(10, 60, 100, 20);
      context.clearRect(120, 88, 8, 8);
    });
    await save("captured.json", scene);
    // Browsers differ in their PNGs, and in the last digits of a sine.
    const steady = (text) =>
      JSON.stringify(JSON.parse(text))
        .replaceAll(/data:image[^"]*/g, "")
        .replaceAll(/-?[\d.]+e-\d+|-?\d+\.\d+/g, (number) => Number(Number(number).toFixed(3)));
    const expected = await (await fetch("/scenes/captured.json")).text();
    assert(unsaved.length === 0 && steady(scene) === steady(expected), steady(scene));
  },

  async "the off switch gives the browser's own context"() {
    const context = await wrapped({ strategy: "direct" });
    assert(
      context.fillRect === CanvasRenderingContext2D.prototype.fillRect && context.stats.direct === 0,
      "it is wrapped",
    );
  },
};
