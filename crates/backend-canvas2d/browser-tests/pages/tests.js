import { assert, runTests, save } from "/harness/page.js";
import init, { Props, Stage, sceneNames } from "/pkg/tests.js";
import { WIDTH, assertSame, difference, saveRow } from "./compare.js";

await init();

const tests = {};
const element = () => document.createElement("canvas");
const props = new Props();

function drawn(stage, scene, from = props) {
  stage.draw(from, scene);
  return stage.read();
}

function assertThrows(action, pattern) {
  let thrown = "nothing";
  try {
    action();
  } catch (error) {
    thrown = String(error);
  }
  assert(pattern.test(thrown), `expected ${pattern}, but it threw ${thrown}`);
}

// Calls `listener(object, name, args)` for each call and assignment that `action` makes on `types`.
function watching(types, listener, action) {
  const originals = types.map((type) => Object.getOwnPropertyDescriptors(type.prototype));
  types.forEach((type, index) => {
    for (const [name, original] of Object.entries(originals[index])) {
      const key = original.set ? "set" : "value";
      if (typeof original[key] !== "function" || name === "constructor") continue;
      function spy(...args) {
        const result = original[key].apply(this, args);
        listener(this, name, args, result);
        return result;
      }
      Object.defineProperty(type.prototype, name, { ...original, [key]: spy });
    }
  });
  try {
    action();
  } finally {
    types.forEach((type, index) => Object.defineProperties(type.prototype, originals[index]));
  }
}
const CONTEXTS = [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D];

// Calibration comes first, as only the first backend on a thread measures.

const first = { canvas: element(), reads: [] };
watching(CONTEXTS, (context, name) => name === "getImageData" && first.reads.push(context.canvas), () => {
  first.stage = new Stage("element", first.canvas, false);
  // Measuring takes a step in each frame, and begins again on a machine that is busy.
  const isMeasuring = () => first.reads.some((canvas) => canvas.width > 0);
  for (let frame = 0; frame < 45 || (frame < 300 && isMeasuring()); frame++) first.stage.draw(props, "edged row");
});

tests["calibration reads back a spare canvas, and frees it"] = () => {
  assert(first.reads.length > 0, "nothing was timed");
  assert(!first.reads.includes(first.canvas), "the user's canvas was read");
  assert(first.reads.every((canvas) => canvas.width === 0), "a spare was kept");
};

// A canvas that is drawn through a GPU's interface, even one in software, may be found either way.
if (location.search.includes("software")) {
  tests["a canvas with no GPU is found to be pixel-bound"] = async () => {
    await save("profile.txt", first.stage.profile());
    assert(first.stage.priceOfTurning() > 3, first.stage.profile());
  };
}

tests["a second canvas measures nothing"] = () => {
  const calls = new Set();
  watching(CONTEXTS, (context, name) => calls.add(name), () => new Stage("element", element(), false));
  assert(!calls.has("getImageData"), "it read pixels");
};

// Pictures. Each stage draws every scene, so state and sheets left by one scene meet the next.

const stages = [
  ["directly on an element", new Stage("element", element(), false)],
  ["baked on an element", new Stage("element", element(), true)],
  ["directly offscreen", new Stage("offscreen", new OffscreenCanvas(1, 1), false)],
];
let bakes = 0;
for (const scene of sceneNames()) {
  tests[`${scene}: as skia draws it`] = async () => {
    const expected = props.expected(scene);
    const pictures = stages.map(([, stage]) => {
      bakes += stage.draw(props, scene);
      return drawn(stage, scene);
    });
    await saveRow(scene, [expected, ...pictures]);
    stages.forEach(([how], index) => {
      const problem = difference(scene, pictures[index], expected);
      assert(!problem, `${how}, ${problem}`);
    });
    assert(expected.some((value) => value > 0), "the scene is empty");
  };
}

tests["the scenes cover every operation and blend, and bake"] = () => {
  const seen = stages[0][1].seen();
  // A backend with paths of its own gets every shaded shape as a path.
  const all = [
    ...["clear", "copy", "sprite", "rect", "quad", "circle", "stroke"],
    ...["fill", "fill gradient", "fill pattern"],
    ...["SourceOver", "Lighter", "Multiply", "Screen", "SourceAtop", "DestinationOut"],
  ];
  const missing = all.filter((kind) => !seen.includes(kind));
  assert(missing.length === 0, `never drawn: ${missing}`);
  assert(bakes > 0, "nothing was baked");
};

tests["the comparison notices a shift of two pixels"] = () => {
  const expected = props.expected("edged paths");
  assert(difference("edged", expected.slice().copyWithin(8, 0), expected), "it does not");
};

tests["a cell of a sheet takes no colour from its neighbour"] = () => {
  const picture = drawn(stages[0][1], "edged sheet cells");
  assert(picture.every((value, i) => i % 4 !== 0 || value === 0), "there is red");
};

tests["a circle of radius 0.2 and a line of width 0.3 leave their marks"] = () => {
  const circles = drawn(stages[0][1], "edged circles");
  assert(circles[(24 * WIDTH + 22) * 4] > circles[0] + 10, "the circle is not there");
  const paths = drawn(stages[0][1], "edged paths");
  assert(paths[(97 * WIDTH + 100) * 4] > paths[0] + 30, "the line is not there");
};

// Runs, which only a canvas with no GPU is sent.

if (location.search.includes("software")) {
  const scene = "rounded veils";
  const composing = (kind, target) => {
    const stage = new Stage(kind, target, false);
    stage.forceRuns();
    return stage;
  };

  tests["a frame that is composed whole replaces the last, with no copy"] = () => {
    for (const [kind, canvas] of [["element", element()], ["offscreen", new OffscreenCanvas(1, 1)]]) {
      const stage = composing(kind, canvas);
      assertSame(scene, drawn(stage, scene), props.expected(scene));
      // Firefox does not say whether an OffscreenCanvas is opaque, so it is taken to be.
      const sent = "getContextAttributes" in canvas.getContext("2d") ? "put" : "SourceOver,clear,copy";
      assert(stage.seen().join() === sent, `the ${kind} was sent ${stage.seen()}`);
      stage.draw(props, "edged row");
      assertSame(scene, drawn(stage, scene), props.expected(scene));
    }
  };

  tests["a canvas that has only been put to is known to be intact"] = () => {
    const stage = composing("element", element());
    for (let frame = 0; frame < 2; frame++) stage.draw(props, scene);
    assert(stage.remains() === "Everything", `it claims ${stage.remains()}`);
  };

  tests["a frame that is composed whole keeps to a shared context's clip"] = () => {
    const context = element().getContext("2d");
    const stage = composing("context", context);
    context.rect(0, 0, WIDTH, 50);
    context.clip();
    assertSame(scene, drawn(stage, scene), props.expected(scene).fill(0, 50 * WIDTH * 4));
    assert(stage.seen().includes("copy"), `it was sent ${stage.seen()}`);
  };

  tests["a frame that is composed whole lies over an opaque canvas's black"] = () => {
    const opaque = () => element().getContext("2d", { alpha: false }).canvas;
    const stage = composing("element", opaque());
    assertSame(scene, drawn(stage, scene), drawn(new Stage("element", opaque(), false), scene));
    assert(stage.seen().includes("copy"), `it was sent ${stage.seen()}`);
  };
}

// State and memory.

tests["state that has not changed is not set again"] = () => {
  const stage = new Stage("element", element(), false);
  const counts = {};
  const count = (context, name) => {
    if (context instanceof CanvasRenderingContext2D) counts[name] = (counts[name] ?? 0) + 1;
  };
  watching(CONTEXTS, count, () => stage.draw(props, "edged row"));
  const report = JSON.stringify(counts);
  assert(counts.drawImage === 15 && counts.stroke === 15 && counts.fill === 15, report);
  const state = ["fillStyle", "strokeStyle", "globalAlpha", "globalCompositeOperation", "lineWidth"];
  for (const name of [...state, "lineCap", "lineJoin", "setLineDash", "setTransform"]) {
    assert(counts[name] === 1, `${name} in ${report}`);
  }
  assert(!counts.save && !counts.clip, report);
};

tests["a shared context keeps its state, which does not reach the frame"] = () => {
  const context = element().getContext("2d");
  const stage = new Stage("context", context, false);
  const state = {
    globalAlpha: 0.25, globalCompositeOperation: "xor", fillStyle: "#123456", lineWidth: 9,
    lineCap: "round", shadowColor: "#ff0000", shadowOffsetX: 5, imageSmoothingEnabled: false,
    ...("filter" in context && { filter: "invert(1)" }),
  };
  Object.assign(context, state);
  context.setLineDash([1, 5]);
  context.translate(30, 7);
  for (const scene of ["edged paths", "edged clips", "edged sprites"]) {
    assertSame(scene, drawn(stage, scene), props.expected(scene));
  }
  for (const [name, value] of Object.entries(state)) assert(context[name] === value, name);
  assert(context.getTransform().e === 30 && context.getLineDash().length === 2, "transform or dash");
  assert(stage.remains() === "Textures", `it claims ${stage.remains()}`);
};

tests["a canvas that was cleared by assigning its width is drawn again"] = () => {
  const [canvas, scene] = [element(), "edged row"];
  const stage = new Stage("element", canvas, false);
  stage.draw(props, scene);
  stage.draw(props, scene);
  assert(stage.remains() === "Everything", `untouched, it claims ${stage.remains()}`);
  canvas.width = WIDTH;
  assertSame(scene, drawn(stage, scene), props.expected(scene));
  assert(stage.remains() === "Textures", `cleared, it claims ${stage.remains()}`);
  canvas.height = 0;
  assert(drawn(stage, scene).length === 0, "an empty canvas has pixels");
};

// A page cannot make the browser lose a 2D context, so this plays the browser's part.
tests["the frame returns after a lost context, twice"] = () => {
  const [canvas, scene] = [element(), "edged layers"];
  const stage = new Stage("element", canvas, true);
  const context = canvas.getContext("2d");
  const baked = stage.draw(props, scene);
  for (const drawsMeanwhile of [true, false]) {
    context.isContextLost = () => true;
    const allowed = canvas.dispatchEvent(new Event("contextlost", { cancelable: true }));
    assert(allowed, "restoration was blocked");
    if (drawsMeanwhile) assertThrows(() => stage.draw(props, scene), /lost/);
    delete context.isContextLost;
    context.reset();
    canvas.dispatchEvent(new Event("contextrestored"));
    assert(baked > 0 && stage.draw(props, scene) === baked, "the bakes were not made again");
    assert(stage.remains() === "Nothing", `it claims ${stage.remains()}`);
    assertSame(scene, stage.read(), props.expected(scene));
  }
};

tests["a renderer that is dropped leaves no pixels behind"] = () => {
  const made = new Set();
  const note = (canvas, name, args, result) => {
    made.add(name === "transferToImageBitmap" ? result : canvas);
  };
  const holding = () => [...made].filter((object) => object.width * object.height > 0).length;
  const target = element();
  watching([OffscreenCanvas, HTMLCanvasElement], note, () => {
    const stage = new Stage("element", target, true);
    for (const scene of sceneNames()) stage.draw(props, scene);
    assert(holding() > 5, "nothing was held");
    stage.free();
  });
  made.delete(target);
  assert(holding() === 0, `${holding()} canvases and bitmaps are still held`);
};

tests["bakes that are much used become bitmaps, with the same pixels"] = async () => {
  // One for each copy, as a GPU's small bakes share a bitmap.
  const bitmaps = [];
  const note = (context, name, [source]) => source instanceof ImageBitmap && bitmaps.push(source);
  for (const scene of sceneNames()) {
    const stage = new Stage("context", element().getContext("2d"), true);
    for (let frame = 0; frame < 50; frame++) stage.draw(props, scene);
    const before = stage.read();
    await new Promise((resolve) => setTimeout(resolve, 30));
    watching([CanvasRenderingContext2D], note, () => stage.draw(props, scene));
    assert(stage.read().every((level, at) => level === before[at]), `${scene} has changed`);
    stage.free();
  }
  assert(bitmaps.length > 5, `only ${bitmaps.length} copies were of bitmaps`);
  assert(bitmaps.every((bitmap) => bitmap.width === 0), "a bitmap was left open");
};

tests["a canvas that cannot draw in 2D is refused"] = () => {
  const taken = element();
  taken.getContext("bitmaprenderer");
  assertThrows(() => new Stage("element", taken, false), /context of another kind/);
  const transferred = element();
  transferred.transferControlToOffscreen();
  assertThrows(() => new Stage("element", transferred, false), /cannot start/);
  assertThrows(() => new Stage("context", element(), false), /not the 2D context/);
};

// The browser's own pictures, each showing what the tile does.

function tileOn(canvas) {
  const data = new ImageData(32, 32);
  for (let y = 0; y < 32; y++) {
    for (let x = 0; x < 32; x++) {
      data.data.set([x * 8, y * 8, (((x >> 3) + (y >> 3)) % 2) * 160, 255], (y * 32 + x) * 4);
    }
  }
  Object.assign(canvas, { width: 32, height: 32 }).getContext("2d").putImageData(data, 0, 0);
  return canvas;
}

async function loaded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

async function playing(canvas) {
  const video = Object.assign(document.createElement("video"), { muted: true });
  video.srcObject = canvas.captureStream();
  const repaint = setInterval(() => canvas.getContext("2d").drawImage(canvas, 0, 0), 20);
  await video.play();
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  clearInterval(repaint);
  return video;
}

function showing(source) {
  const own = new Props();
  own.replaceTile(source);
  return own;
}

const sources = {
  "an <img>": () => loaded(tileOn(element()).toDataURL()),
  "an ImageBitmap": () => createImageBitmap(tileOn(element())),
  "a canvas element": () => tileOn(element()),
  "an OffscreenCanvas": () => tileOn(new OffscreenCanvas(1, 1)),
  "a VideoFrame": () => new VideoFrame(tileOn(element()), { timestamp: 0 }),
  "a <video>": () => playing(tileOn(element())),
};
for (const [name, make] of Object.entries(sources)) {
  tests[`${name} is drawn with no readback`] = async () => {
    const own = showing(await make());
    const stage = new Stage("element", element(), false);
    for (const scene of ["exact copies", "rounded recolours", "edged sprites", "edged patterns"]) {
      const calls = new Set();
      watching(CONTEXTS, (context, call) => calls.add(call), () => stage.draw(own, scene));
      assert(calls.size > 0 && !calls.has("getImageData"), `${scene} read pixels`);
      assertSame(scene, stage.read(), props.expected(scene));
    }
  };
}

tests["another backend reads a host image's pixels"] = () => {
  const scene = "exact copies";
  assertSame(scene, showing(tileOn(element())).expected(scene), props.expected(scene));
};

tests["an <img> that is still loading appears once it has"] = async () => {
  const scene = "exact copies";
  const blob = await tileOn(new OffscreenCanvas(1, 1)).convertToBlob();
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  const [own, stage] = [showing(image), new Stage("element", element(), true)];
  assert(difference(scene, drawn(stage, scene, own), props.expected(scene)), "it was there at once");
  await image.decode();
  await new Promise((resolve) => setTimeout(resolve, 50));
  assertSame(scene, drawn(stage, scene, own), props.expected(scene));
};

tests["a picture from another origin is drawn, baked and recoloured"] = async () => {
  // The same server under its other name.
  const own = showing(await loaded(`http://localhost:${location.port}/square.svg`));
  const stage = new Stage("element", element(), true);
  assert(stage.draw(own, "edged sprites") > 0, "nothing was baked");
  assertThrows(() => stage.read(), /SecurityError/);
};

tests["a closed bitmap is an error, and the rest of the frame is drawn"] = async () => {
  const bitmap = await createImageBitmap(tileOn(element()));
  const [own, stage] = [showing(bitmap), new Stage("element", element(), false)];
  bitmap.close();
  assertThrows(() => stage.draw(own, "exact copies"), /InvalidStateError/);
  assert(stage.read()[(65 * WIDTH + 65) * 4] === 255, "the rectangle is missing");
  assertSame("exact", drawn(stage, "exact copies"), props.expected("exact copies"));
  assertThrows(() => showing(bitmap), /closed/);
  assertThrows(() => showing({ width: 1, height: 1 }), /it is not an <img>/);
};

tests["a worker draws to a transferred canvas"] = async () => {
  const [scene, canvas] = ["edged sprites", element().transferControlToOffscreen()];
  const bitmap = await createImageBitmap(tileOn(element()));
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage({ canvas, scene, bitmap }, [canvas, bitmap]);
  const { data } = await new Promise((resolve, reject) => {
    Object.assign(worker, { onmessage: resolve, onerror: (event) => reject(event.message) });
  });
  worker.terminate();
  assert(!data.error, data.error);
  assertSame(scene, data.pixels, props.expected(scene));
};

await runTests(tests);
