// Thousands of frames of churn, after which no more may be held than before.

import { assert, log, progress } from "/harness/page.js";
import { DrawList, createRenderer } from "prebake";
import { newCanvas, wrapped } from "./common.js";

const [SETTLING, FRAMES] = [3000, 5000];
const options = { snap: 1, strategy: "bake", cacheBudget: 400_000 };
const [memories, arrivals, open] = [[], [], new Set()];

/** At other times, noting a canvas would keep it from the collector. */
let isSoaking = false;

function observe(holder, name, seen) {
  const original = holder[name];
  holder[name] = function (...given) {
    const result = original.apply(this, given);
    if (isSoaking || holder === WebAssembly) seen(this, result);
    return result;
  };
}

observe(WebAssembly, "instantiateStreaming", (_, loading) =>
  loading.then(({ instance }) => memories.push(instance.exports.memory)),
);
observe(OffscreenCanvas.prototype, "transferToImageBitmap", (_, bitmap) => open.add(bitmap));
observe(globalThis, "createImageBitmap", (_, making) => arrivals.push(making.then((it) => open.add(it))));
observe(ImageBitmap.prototype, "close", (bitmap) => open.delete(bitmap));
observe(HTMLCanvasElement.prototype, "getContext", (canvas) => open.add(canvas));

/** The bitmaps, and the canvas elements that Firefox bakes on, that still hold pixels. */
function held() {
  return [...open].filter((each) => each.width > 0).length;
}

const wasmBytes = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
const sheet = new OffscreenCanvas(40, 30);

function newSprite(frame) {
  Object.assign(sheet.getContext("2d"), { fillStyle: `hsl(${frame} 80% 50%)` }).fillRect(0, 0, 40, 30);
  return sheet.transferToImageBitmap();
}

/** `draw` returns a frame's statistics, and `release` is told of each sprite that is done with. */
async function soak(name, { draw, release, dispose }) {
  open.clear();
  isSoaking = true;
  let [sprite, baked, next] = [newSprite(0), 0, 1];
  async function play(frames) {
    let bitmaps = 0;
    for (const end = next + frames; next < end; next++) {
      if (next % 7 === 0) {
        release(sprite);
        sprite.close();
        sprite = newSprite(next);
      }
      const stats = draw(sprite, Math.floor(next / 5), String(10_000 + next));
      assert(stats.cacheBytes <= options.cacheBudget, `the cache holds ${stats.cacheBytes} bytes`);
      baked += stats.baked;
      bitmaps = Math.max(bitmaps, held());
      if (next % 100 === 0) await progress(`${name}: frame ${next}`);
    }
    return { bitmaps, bytes: wasmBytes() };
  }
  const [settled, later] = [await play(SETTLING), await play(FRAMES)];
  dispose();
  sprite.close();
  await Promise.all(arrivals.splice(0));
  isSoaking = false;
  const report = `${name}: ${baked} bakes, from ${JSON.stringify(settled)} to ${JSON.stringify(later)}`;
  await log(report);
  assert(baked > FRAMES && settled.bytes > 0, report);
  assert(later.bitmaps <= settled.bitmaps * 1.1 && later.bytes <= settled.bytes * 1.1, report);
  assert(held() === 0, `${held()} bitmaps were left open`);
}

async function throughWrap() {
  // With its costs forced it never measures again, which would take memory at a moment of its own.
  const ctx = await wrapped({ ...options, profile: (await wrapped()).profile });
  function draw(sprite, slow, label) {
    ctx.clearRect(0, 0, 128, 96);
    ctx.save();
    ctx.translate(60, 40);
    ctx.rotate(slow);
    ctx.drawImage(sprite, -10, -10, 20 + (slow % 9), 20);
    ctx.fillText(label, -20, 0);
    ctx.restore();
    ctx.beginPath();
    ctx.arc(20, 20, 4 + (slow % 17), 0, 2 * Math.PI);
    ctx.fill();
    return ctx.stats;
  }
  await soak("wrap", { draw, release() {}, dispose: () => ctx.dispose() });
}

async function throughLists(backend) {
  const [renderer, list] = [await createRenderer(newCanvas(), { ...options, backend }), new DrawList()];
  function draw(sprite, slow, label) {
    list.reset("black");
    list.sprite(sprite, 40, 30).size(12, 30).angle(slow);
    list.layer([1, 0, 0, 1, 4, 4], 0.5, (layer) => {
      layer.text(label.repeat(3), 4, 30, { size: 12, fill: "white" });
      layer.circle(20, 20, 4 + (slow % 17), "white");
    });
    return renderer.render(list);
  }
  await soak(backend, { draw, release: (it) => renderer.release(it), dispose: () => renderer.dispose() });
}

export const soaks = {
  "wrap keeps its memory flat and closes its bitmaps": throughWrap,
  "a renderer keeps its memory flat and closes its bitmaps": () => throughLists("canvas2d"),
};
