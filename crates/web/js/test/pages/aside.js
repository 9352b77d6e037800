// Stepping aside while planning does not pay, and coming back when it would.

import { assert } from "/harness/page.js";
import {
  assertAlike,
  assertPixel,
  driveAside,
  inWindow,
  newCanvas,
  pause,
  pixelsOf,
  plain,
  solid,
  wrapped,
} from "./common.js";

const { prototype } = CanvasRenderingContext2D;
const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const newLarge = () => newCanvas(400, 300);

// Forced prices make each decision the same on any machine.
const price = (per_call, per_pixel) => ({ per_call, per_pixel });
const profile = {
  version: 1,
  path_segment: 400,
  ...Object.fromEntries(["clear", "rect", "fade"].map((name) => [name, price(1000, 0.25)])),
  ...Object.fromEntries(["scaled", "mirrored", "rotated"].map((name) => [name, price(2500, 16)])),
  ...Object.fromEntries(
    ["circle", "path", "shaded", "upload", "layer", "recolor"].map((name) => [name, price(4000, 3)]),
  ),
  copy: price(1900, 0.27),
  bake: price(55_000, 2),
  software_circle: price(150, 1.2),
};
const free = (options, canvas = newLarge()) =>
  wrapped({ snap: undefined, stepAside: true, profile, ...options }, canvas);

function chaos(context, frame, count = 150) {
  context.clearRect(0, 0, 400, 300);
  for (let index = 0; index < count; index++) {
    const [x, y] = [(index * 37.3 + frame) % 380, (index * 23.7) % 280];
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + 9 + Math.sin(index + frame / 7) * 5, y + 3);
    context.lineTo(x + 4, y + 9 + Math.cos(index * 3 + frame / 5) * 5);
    context.fill();
  }
}

/** It begins no path, so one from before stays. */
function glows(context, frame, count = 60) {
  context.clearRect(0, 0, 400, 300);
  context.save();
  Object.assign(context, { shadowColor: "blue", shadowBlur: 8 });
  for (let index = 0; index < count; index++)
    context.fillRect(((index * 37 + frame) % 360) + 12.3, ((index * 23) % 260) + 12, 10, 10);
  context.restore();
}

/** Draws frames until `isDone`, and returns how many that took. */
async function until(context, draw, isDone, seconds = 6) {
  const end = performance.now() + seconds * 1000;
  for (let frame = 0; performance.now() < end; frame++) {
    draw(context, frame);
    await pause();
    if (isDone(context.stats)) return frame + 1;
  }
  throw new Error(`it did not come to that:\n${context.explain()}`);
}

const untilAside = (context, draw = chaos) => until(context, draw, (stats) => stats.steppedAside);
const untilPlanned = (context, draw = glows) => until(context, draw, (stats) => stats.copied > 0);

/** The frames in which a still scene's picture changed. Each stands for a sixtieth of a second. */
async function changesOf(context, draw, frames = 400) {
  const [changes, copy] = [[], plain(newLarge())];
  let last;
  for (let frame = 0; frame < frames; frame++) {
    draw(context, 0);
    context.flush();
    if (frame % 4 === 0) await pause();
    copy.clearRect(0, 0, 400, 300);
    copy.drawImage(context.canvas, 0, 0);
    const now = pixelsOf(copy);
    // A bake may round a level or two otherwise than the draw that it stands for.
    if (last?.some((value, at) => Math.abs(value - now[at]) > 8)) changes.push(frame);
    last = now;
  }
  return changes;
}

function outlines(context, frame, count) {
  context.clearRect(0, 0, 400, 300);
  for (let index = 0; index < count; index++)
    context.strokeRect((index * 37 + frame) % 380, (index * 23) % 280, 1, 1);
}

/** An outline is said to take a tenth of a second. Copies are made slow, so that they lose on any machine. */
async function withWrongPrices(test) {
  const savedProfile = { ...profile, path: price(1e8, 0) };
  const context = await free({ profile: undefined, savedProfile, runs: false });
  const { drawImage } = prototype;
  prototype.drawImage = function (...given) {
    for (let count = 0; count < 20; count++) drawImage.apply(this, given);
  };
  try {
    await test(context);
  } finally {
    prototype.drawImage = drawImage;
  }
}

function setUp(context) {
  context.translate(4, 2);
  context.fillStyle = "red";
  context.letterSpacing = "3px";
  context.save();
  context.beginPath();
  context.rect(0, 0, 300, 200);
  context.clip();
  Object.assign(context, { fillStyle: "green", lineWidth: 4, font: "italic 20px serif", globalAlpha: 0.5 });
  context.setLineDash([8, 4]);
  context.save();
  context.scale(2, 2);
  context.beginPath();
  context.moveTo(10, 10);
  context.lineTo(190, 20);
}

function finishOff(context) {
  context.lineTo(40, 140);
  context.stroke();
  context.restore();
  context.fill();
  context.fillText("spaced out", 20, 180);
  context.restore();
  context.fillRect(320, 220, 30, 30);
}

export const aside = {
  async "it steps aside from what never repeats, says why, and leaves the browser's own members"() {
    const context = await free();
    assert((await untilAside(context)) < 20, "it was slow to");
    const { steppedAside, direct } = context.stats;
    assert(/saves about [\d.]+ ms a frame, and costs/.test(steppedAside) && direct === 0, steppedAside);
    assert(context.explain().steppedAside === steppedAside, "explain() gives another cause");
    assert(/stepped aside.*saves about/.test(String(context.explain())), String(context.explain()));
    assert(
      context.fillRect === prototype.fillRect && context.lineTo === prototype.lineTo,
      "ours are still there",
    );
  },

  async "a long first frame goes straight through, and is then planned if it repeats"() {
    const [context, real] = [await free(), plain(newLarge())];
    for (const each of [context, real]) glows(each, 0, 900);
    assert(/frame is long/.test(context.stats.steppedAside), String(context.explain()));
    await assertAlike("first frame", context, real, () => 1);
    await untilPlanned(context, (_, frame) => glows(context, frame, 900));
  },

  async "it comes back within seconds when chaos turns to repetition, however long it has been away"() {
    const context = await free();
    await untilAside(context);
    const rested = performance.now() + 4000;
    await until(
      context,
      chaos,
      (stats) => (assert(stats.steppedAside, "it came back"), performance.now() > rested),
    );
    await until(context, glows, (stats) => stats.copied > 0, 3.5);
    await untilAside(context);
  },

  async "looks come ever more seldom, and change no pixel"() {
    const [context, real] = [await free(), plain(newLarge())];
    await untilAside(context);
    const looks = [];
    for (let frame = 0, wasLooking = false; frame < 260; frame++) {
      const isLooking = context.lineTo !== prototype.lineTo;
      if (isLooking && !wasLooking) looks.push(frame);
      wasLooking = isLooking;
      for (const each of [context, real]) chaos(each, frame);
      context.flush();
      if (isLooking) assert(pixelsOf(context).join() === pixelsOf(real).join(), `frame ${frame} differs`);
    }
    const gaps = looks.slice(1).map((frame, index) => frame - looks[index]);
    assert(gaps.length >= 2 && gaps.length < 8 && gaps.at(-1) > gaps[0] * 2, `it looked at frames ${looks}`);
  },

  async "a still scene changes once at most, whichever way it is to be drawn"() {
    const dot = solid("red", 4);
    const sprinkle = (count) => (context) => {
      context.fillStyle = "white";
      context.fillRect(0, 0, 399, 300);
      for (let index = 0; index < count; index++) context.fillRect(index * 0.37, 9.4, 1, 1);
      context.drawImage(dot, 100.4, 100.4);
    };
    const scenes = {
      cheap: sprinkle(200),
      "cheap and long": sprinkle(900),
      dear: (context) => glows(context, 0, 900),
    };
    for (const [name, draw] of Object.entries(scenes)) {
      const changes = await changesOf(await free(), draw, name === "dear" ? 60 : 300);
      assert(changes.length <= 1, `${name}: it changed in frames ${changes}`);
    }
    let frames = 0;
    const once = (context) => {
      glows(context, 0, 200);
      context.drawImage(dot, 100.4, 100.4);
      if (frames++ === 0) driveAside(context);
    };
    const changes = await changesOf(await free(), once, 100);
    assert(changes.join() === "1", `left in mid-frame, it changed in frames ${changes}`);
  },

  async "the state, the saved states, the clip and the path carry over as it steps aside"() {
    const [context, real] = [await free({ snap: 0 }), plain(newLarge())];
    for (const each of [context, real]) setUp(each);
    driveAside(context);
    assert(context.stats.steppedAside, "it stayed");
    for (const each of [context, real]) finishOff(each);
    await assertAlike("stepping aside", context, real, () => 1);
  },

  async "they carry over as it comes back, through frames that it plans"() {
    const [context, real] = [await free({ snap: 0 }), plain(newLarge())];
    driveAside(context);
    for (const each of [context, real]) setUp(each);
    const frames = await untilPlanned(context);
    for (let frame = 0; frame < frames; frame++) glows(real, frame);
    for (const each of [context, real]) each.clearRect(-9, -9, 500, 500);
    for (const each of [context, real]) finishOff(each);
    await assertAlike("coming back", context, real, () => 2);
  },

  async "a method that was bound while it planned works while it is aside, and after dispose"() {
    const context = await free();
    const [fillRect, translate] = [context.fillRect.bind(context), context.translate.bind(context)];
    for (const [x, leave] of [
      [10, driveAside],
      [20, () => context.dispose()],
    ]) {
      leave(context);
      context.fillStyle = "red";
      translate(10, 0);
      fillRect(0, 0, 5, 5);
      assertPixel(context, x + 2, 2, RED);
    }
  },

  async "a context that is patched while it is aside stays aside"() {
    const context = await free();
    driveAside(context);
    context.fillRect = context.fillRect.bind(context);
    await until(context, glows, (stats) => /patched/.test(stats.steppedAside));
  },

  async "a canvas that is aside sees waiting draws of its sources, and its own writes are seen"() {
    const [source, baker, reader] = [await free(), await wrapped({ strategy: "bake" }), await free()];
    driveAside(source);
    driveAside(reader);
    for (const [fillStyle, color] of [
      ["red", RED],
      ["blue", BLUE],
      ["red", RED],
    ]) {
      Object.assign(source, { fillStyle }).fillRect(0, 0, 400, 300);
      baker.drawImage(source.canvas, 0, 0, 50, 50);
      reader.drawImage(baker.canvas, 0, 0);
      assertPixel(reader, 20, 20, color);
      await pause();
    }
    assert(source.stats.steppedAside && baker.stats.copied === 1, String(baker.explain()));
  },

  async "it never steps aside under a grid, baking, the overlay or the option"() {
    for (const options of [
      { snap: 1 },
      { snap: 0.25 },
      { strategy: "bake" },
      { overlay: true },
      { stepAside: false },
    ]) {
      const context = await free(options);
      for (let frame = 0; frame < 30; frame++) {
        chaos(context, frame, frame === 0 ? 900 : 150);
        assert(!context.stats.steppedAside, `${JSON.stringify(options)}: ${context.explain()}`);
      }
    }
  },

  async "capture, prewarm and other options bring it back"() {
    const context = await free();
    driveAside(context);
    const { scene } = await context.capture(() => chaos(context, 0, 900));
    assert(scene.split('"path"').length > 900, "the scene lacks draws");
    for (const bringBack of [
      () => context.prewarm(() => glows(context, 0)),
      () => free({ snap: 1 }, context.canvas),
    ]) {
      driveAside(context);
      await bringBack();
      glows(context, 0);
      assert(!context.stats.steppedAside, String(context.explain()));
    }
  },

  "it steps aside when frames are timed and show no gain, whatever the prices say": () =>
    withWrongPrices(async (context) => {
      await untilAside(context, (_, frame) => outlines(context, frame, 250));
      assert(/was timed at/.test(context.stats.steppedAside), String(context.explain()));
    }),

  "a look that promises a gain is checked against the program's own frames, which are not drawn twice": () =>
    withWrongPrices(async (context) => {
      const { strokeRect } = prototype;
      let elsewhere = 0;
      prototype.strokeRect = function (...given) {
        if (this !== context) elsewhere++;
        strokeRect.apply(this, given);
      };
      try {
        const hasLooked = ({ steppedAside }) => /saves about|was timed at/.test(steppedAside);
        const draw = (_, frame) => {
          outlines(context, frame, 900);
          // Long enough for a clock that counts milliseconds.
          for (const end = performance.now() + 3; performance.now() < end;);
        };
        await until(context, draw, hasLooked);
      } finally {
        prototype.strokeRect = strokeRect;
      }
      assert(elsewhere < 50, `${elsewhere} outlines were drawn on other canvases`);
    }),

  "a clock too coarse to time a frame does not keep it aside": () =>
    inWindow(async ({ window, wrap, context: newContext }) => {
      const context = await wrap(newContext(400, 300).canvas, { savedProfile: profile });
      window.performance.now = () => Math.floor(performance.now() / 1000) * 1000;
      const draw = (_, frame) => glows(context, frame, 900);
      await untilPlanned(context, draw);
      for (let frame = 0; frame < 40; frame++) await pause(0, draw(context, frame));
      assert(context.stats.copied > 0, String(context.explain()));
    }),

  "no draw is lost when a frame is to be timed and no spare canvas is to be had": () =>
    inWindow(async ({ window, wrap, context: newContext }) => {
      const context = await wrap(newContext(400, 300).canvas, { savedProfile: profile });
      const { getContext } = window.HTMLCanvasElement.prototype;
      let refused = 0;
      window.HTMLCanvasElement.prototype.getContext = function (...given) {
        return this.width === 128 && this.height === 128 ? (refused++, null) : getContext.apply(this, given);
      };
      await untilPlanned(context, (_, frame) => glows(context, frame, 900));
      assert(refused > 0, "no spare was asked for");
    }),

  async "a capture that is overtaken by dispose leaves the context to the browser"() {
    const context = await free();
    const outcome = context.capture().then(() => "it captured", String);
    context.dispose();
    assert(/records nothing/.test(await outcome), await outcome);
    assert(context.lineTo === prototype.lineTo, "ours are back");
  },

  "under install, of many canvases that are drawn on at once only a few are planned on trust": () =>
    inWindow(async ({ install, context }) => {
      await install();
      const contexts = Array.from({ length: 40 }, () => context(20, 20));
      for (const each of contexts) Object.assign(each, { fillStyle: "red" }).fillRect(2, 2, 9, 9);
      await pause();
      assert(contexts.filter((each) => each.stats.steppedAside).length >= 30, "too many were planned");
      for (const each of contexts) assertPixel(each, 5, 5, RED);
    }),

  "under install, calls through the prototype go straight through, and are looked at": () =>
    inWindow(async ({ window, install, context: newContext }) => {
      await install({ profile });
      const context = newContext(400, 300);
      const { fillRect } = window.CanvasRenderingContext2D.prototype;
      driveAside(context);
      Object.assign(context, { shadowColor: "blue", shadowBlur: 8, fillStyle: "red" });
      function draw(_, frame) {
        context.clearRect(0, 0, 400, 300);
        for (let index = 0; index < 60; index++) fillRect.call(context, index * 6 + (frame % 9), 100, 10, 10);
      }
      draw(context, 0);
      assertPixel(context, 359, 105, RED);
      await untilPlanned(context, draw);
    }),
};
