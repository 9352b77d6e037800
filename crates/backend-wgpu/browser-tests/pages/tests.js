import { assert, runTests, save } from "/harness/page.js";
import init, { Pair, scenes } from "/pkg/tests.js";

await init();

/** Levels of 255 by which the GPU may differ from the CPU. */
const BOUND = 3;

const pause = () => new Promise((resolve) => setTimeout(resolve, 16));
const once = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

async function onCanvas(api) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  return { canvas, pair: await Pair.start(api, canvas) };
}

/** Renders as soon as there is a device, then checks what the canvas shows and what is read back. */
async function check(name, { canvas, pair }) {
  for (let tries = 0; !pair.render(); tries++) {
    assert(tries < 600, `${name}: the device never came back`);
    await pause();
  }
  // A canvas holds its frame only until this task ends.
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const shown = copy.getImageData(0, 0, canvas.width, canvas.height);
  await save(`${name}.png`, shown);
  const errors = [await pair.shown_error(shown.data), await pair.read_error()];
  assert(Math.max(...errors) <= BOUND, `${name}: shown and read back, it is off by ${errors}`);
}

/** Returns once the page has been told. A WebGL2 context is restored, as a browser would. */
async function lose(api, { canvas, pair }) {
  if (api === "WebGPU") {
    const { device } = canvas.getContext("webgpu").getConfiguration();
    pair.destroy_device();
    return device.lost;
  }
  const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  const lost = once(canvas, "webglcontextlost");
  control.loseContext();
  assert(!pair.render(), "it drew on a lost context");
  assert((await lost).defaultPrevented, "the browser was not asked to restore the context");
  await pause();
  assert(!pair.render(), "it drew on a lost context");
  await pause();
  control.restoreContext();
}

const testsOf = (api) => ({
  async [`${api} shows and reads back every scene`]() {
    const target = await onCanvas(api);
    for (const [index, name] of scenes().entries()) {
      target.pair.record(index, name === "blends");
      await check(`${api}-${name}`, target);
    }
    target.pair.free();
  },

  async [`${api} keeps a frame on a canvas, after a size of zero`]() {
    const target = await onCanvas(api);
    const { width, height } = target.canvas;
    target.pair.record(1, false);
    target.pair.resize(0, 0);
    assert(target.pair.render(), "a target with no pixels counted as lost");
    target.pair.resize(width, height);
    await check(`${api}-before-keep`, target);
    await pause();
    target.pair.record_addition();
    await check(`${api}-keep`, target);
    target.pair.free();
  },

  async [`${api} draws offscreen`]() {
    const pair = await Pair.start(api);
    pair.record(1, true);
    assert(pair.render(), "the device is lost");
    const error = await pair.read_error();
    assert(error <= BOUND, `it is off by ${error}`);
    pair.free();
  },

  async [`${api} comes back from two losses`]() {
    const target = await onCanvas(api);
    target.pair.record(scenes().indexOf("layers"), false);
    await check(`${api}-loss-0`, target);
    for (const loss of [1, 2]) {
      await lose(api, target);
      await check(`${api}-loss-${loss}`, target);
    }
    target.pair.free();
  },

  async [`${api} names a canvas that is taken`]() {
    const canvas = document.createElement("canvas");
    canvas.getContext("2d");
    const refusal = await Pair.start(api, canvas).then(() => "it started", String);
    assert(refusal.includes("the canvas gave no context"), refusal);
  },
});

/** Only a driver that would emulate the last vertex offers the extension, so the canvas is made to. */
async function asksForTheFirstVertex() {
  const [{ prototype }, asked] = [WebGL2RenderingContext, []];
  const { getExtension } = prototype;
  prototype.getExtension = function (name) {
    if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
    return { provokingVertexWEBGL: (convention) => asked.push(convention) };
  };
  try {
    (await onCanvas("WebGL2")).pair.free();
  } finally {
    prototype.getExtension = getExtension;
  }
  assert(String(asked) === String(0x8e4d), `it asked for [${asked}]`);
}

await runTests({
  ...testsOf("WebGL2"),
  "WebGL2 takes flat values from the first vertex, where it may": asksForTheFirstVertex,
  ...testsOf("WebGPU"),
});
