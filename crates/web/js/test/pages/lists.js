// The list API. `?gpu` runs it on the GPU interfaces, which here are in software.

import { assert, save } from "/harness/page.js";
import { DrawList, Picture, createRenderer } from "prebake";
import { assertAlike, assertPixel, newCanvas, plain, solid } from "./common.js";

const BACKENDS = location.search.includes("gpu") ? ["webgl2", "webgpu"] : ["canvas2d"];
const fetched = () =>
  performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/\w+(?=_bg\b)/) ?? []);

async function scene() {
  const [list, tile] = [new DrawList(), await createImageBitmap(solid("#28c"))];
  const font = await (await fetch("/fonts/TestSerif-Italic.otf")).arrayBuffer();
  list.reset("navy");
  list.sprite(tile, 4, 4);
  list.sprite(tile, 30, 4).source(0, 0, 8, 8).size(24, 24).angle(0.4).alpha(0.8);
  list.rect(
    64,
    4,
    60,
    24,
    {
      type: "linear",
      from: [64, 0],
      to: [124, 0],
      stops: [
        [0, "red"],
        [1, "#ff0"],
      ],
    },
    5,
  );
  list.group([1, 0, 0, 1, 4.3, 36], (plate) => {
    plate.rect(0, 0, 70, 22, "rgba(0, 0, 0, 0.6)").stroke("white", 2);
    plate.text("Ada", 4, 16, { size: 14, fill: "white" });
    plate.text("Éf", 66, 16, { size: 14, font, fill: "gold", align: "right" });
  });
  list.layer([1, 0, 0, 1, 100, 50], 0.5, (shadow) => [0, 8].forEach((x) => shadow.circle(x, 0, 12, "white")));
  list.clipRect(0, 66, 50, 24, () =>
    list.path("M4 62 L70 76 L4 94 Z", "teal").stroke("#fff", { width: 3, join: "round" }),
  );
  return list;
}

async function drawn(backend, list) {
  const renderer = await createRenderer(newCanvas(), { backend });
  const stats = renderer.render(list);
  const copy = plain();
  copy.drawImage(renderer.canvas, 0, 0);
  await save(`list-${backend}.png`, copy.canvas);
  assert(
    stats.skipped === 0 && stats.direct > 8 && renderer.explain().rows.length > 3,
    JSON.stringify(stats),
  );
  renderer.dispose();
  return copy;
}

/** The last of some frames. */
async function played(backend, frames) {
  const [renderer, copy] = [await createRenderer(newCanvas(), { backend }), plain()];
  const stats = frames.map((list) => renderer.render(list)).at(-1);
  copy.drawImage(renderer.canvas, 0, 0);
  renderer.dispose();
  return { stats, copy };
}

function messageOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

export const lists = {
  async "auto avoids a software GPU, and fetches only the backend that it takes"() {
    // A browser stops listing fetches after 250.
    performance.clearResourceTimings();
    const { backend } = await createRenderer(newCanvas());
    const added = fetched();
    assert(backend === "canvas2d" && added.join() === "canvas2d", `${backend}, after fetching ${added}`);
  },

  async "a list is drawn alike on each backend"() {
    const list = await scene();
    const expected = await drawn("cpu", list);
    assertPixel(expected, 10, 10, [0x22, 0x88, 0xcc, 255]);
    assertPixel(expected, 60, 76, [0, 0, 128, 255]);
    for (const backend of BACKENDS)
      await assertAlike(`list on ${backend}`, await drawn(backend, list), expected, () => 22);
  },

  async "draws in bulk are the single draws, and the bad ones are skipped"() {
    const tile = await createImageBitmap(solid("#28c"));
    const [bulk, singles] = [new DrawList(), new DrawList()];
    // The third is not finite, and the fifth has no y.
    const positions = Float32Array.of(20, 20, 60, 24, NaN, 9, 100, 30, 50);
    bulk.sprites(tile, { positions, angles: [0, 0.5, 0, 1, 0], scales: [1, 1.5, 1, 2, 1] });
    for (const [x, y, angle, side] of [
      [20, 20, 0, 16],
      [60, 24, 0.5, 24],
      [100, 30, 1, 32],
    ])
      singles
        .sprite(tile, x - side / 2, y - side / 2)
        .size(side, side)
        .angle(angle);
    // The third has no colour.
    bulk
      .circles(9, { positions: [20, 70, 50, 70, 80, 70], colors: Uint32Array.of(0xff0000ff, 0x00ff0080) })
      .stroke("white", 2);
    singles.circle(20, 70, 9, "#ff0000").stroke("white", 2);
    singles.circle(50, 70, 9, "#00ff0080").stroke("white", 2);
    for (const backend of BACKENDS) {
      const [found, expected] = [await played(backend, [bulk]), await played(backend, [singles])];
      // A fill and its stroke are two.
      assert(found.stats.skipped === 4, JSON.stringify(found.stats));
      assertPixel(found.copy, 20, 70, [255, 0, 0, 255]);
      await assertAlike(`bulk on ${backend}`, found.copy, expected.copy, () => 0);
    }
    assert(/an array/.test(messageOf(() => bulk.circles(1, {}))), "no positions");
  },

  async "a picture is drawn as its group is, and costs by what is in view"() {
    const cells = (list) => {
      for (let cell = 0; cell < 10_000; cell++)
        list.circle((cell % 100) * 14, Math.floor(cell / 100) * 14, 9, cell % 3 ? "#fc08" : "teal");
    };
    const picture = new Picture(cells);
    const frames = (draw) =>
      [0, 1, 2, 3, 4, 5].map((step) => {
        const list = new DrawList().reset("navy");
        draw(list, [1, 0, 0, 1, -450 - step * 3, -470]);
        return list;
      });
    for (const backend of BACKENDS) {
      const found = await played(
        backend,
        frames((list, pose) => list.picture(picture, pose)),
      );
      const expected = await played(backend, frames((list, pose) => list.group(pose, cells)).slice(-1));
      assert(found.stats.direct < 400 && found.stats.skipped === 0, JSON.stringify(found.stats));
      await assertAlike(`picture on ${backend}`, found.copy, expected.copy, () => 22);
    }
  },

  async "a bad list is refused with its cause, and the next one is drawn"() {
    const [renderer, list] = [await createRenderer(newCanvas(), { backend: "canvas2d" }), new DrawList()];
    list.group([1, 0, 0, 1, 0, 0], () => list.circle(9, 9, 5, "rde"));
    assert(/"rde" is not a CSS colour/.test(messageOf(() => renderer.render(list))), "a colour");
    const stale = list.reset().path("M0 0 L", "red");
    assert(/bad path data/.test(messageOf(() => renderer.render(list))), "a path");
    list.reset("red");
    assert(/latest command/.test(messageOf(() => stale.alpha(0.5))), "a handle");
    renderer.canvas.width = 200;
    renderer.render(list);
    assertPixel(plain(renderer.canvas), 199, 0, [255, 0, 0, 255]);
  },

  async "a program written against the first release still works"() {
    const { EXPECTED, run } = await import("./first-release.js");
    const found = await run();
    assert(found === EXPECTED, found);
  },

  async "a renderer and a list stay out of Vue's reactivity"() {
    const { isReactive, ref } = await import("/vue/vue.esm-browser.prod.js");
    const held = ref({ renderer: await createRenderer(newCanvas()), list: new DrawList() }).value;
    assert(!isReactive(held.renderer) && !isReactive(held.list), "they were proxied");
    assert(held.renderer.render(held.list).calls === 1, "nothing was drawn");
  },
};
