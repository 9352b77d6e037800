import { assert, save } from "/harness/page.js";
import { assertAlike, assertPixel, pixelsOf, plain, solid, wrapped } from "./common.js";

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

function frame(context, draw) {
  context.clearRect(0, 0, 128, 96);
  draw();
  context.flush?.();
  return context.stats;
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

  async "sprites kept in canvases are pointed out, and can be declared static"() {
    const [context, sprite] = [await wrapped({ strategy: "bake" }), solid("red")];
    const draw = () => context.drawImage(sprite, 0, 0, 40, 40);
    assert(
      frame(context, draw).passed === 1 && /markStatic/.test(context.explain()),
      String(context.explain()),
    );
    context.markStatic(sprite);
    assert(
      frame(context, draw).copied === 1 && context.explain().advice.length === 0,
      String(context.explain()),
    );
    plain(sprite).drawImage(solid("blue"), 0, 0);
    context.invalidate(sprite);
    frame(context, draw);
    assertPixel(context, 20, 20, [0, 0, 255, 255]);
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

  async "the off switch gives the browser's own context"() {
    const context = await wrapped({ strategy: "direct" });
    assert(
      context.fillRect === CanvasRenderingContext2D.prototype.fillRect && context.stats.direct === 0,
      "it is wrapped",
    );
  },
};
