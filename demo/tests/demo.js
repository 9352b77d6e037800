// Works each of the demo's controls. The xtask fails the run for any console error.

import { assert, progress, runTests, save } from "/harness/page.js";
import { openDemo, until } from "./helpers.js";
import { pages } from "./pages.js";

const hasGpu = location.search.includes("gpu");
let frame, $, idle;
const canvasOf = (side) => $(`${side}-frame`).lastElementChild;
const statistic = (name) => Number($("statistics").textContent.replaceAll(/(?<=\d),(?=\d)/g, "").match(`(\\d+) ${name}`)[1]);

/** Changes a control, and waits for a frame to be drawn and reported. */
async function set(id, value) {
  $(id)[typeof value === "boolean" ? "checked" : "value"] = value;
  $(id).dispatchEvent(new Event("change"));
  await idle();
  await until("a frame", () => $("plain-time").textContent || $("prebake-time").textContent);
}

/** Both sides, from the same frame, reduced. It reads right after the demo's own callback. */
async function pictures() {
  const { requestAnimationFrame } = frame.contentWindow;
  await new Promise(requestAnimationFrame);
  return new Promise((resolve) => requestAnimationFrame(() => resolve(["plain", "prebake"].map(reduced))));
}

function reduced(side) {
  const { width, height } = canvasOf(side);
  const ctx = new OffscreenCanvas(width, height).getContext("2d");
  ctx.drawImage(canvasOf(side), 0, 0);
  const [{ data }, blocks] = [ctx.getImageData(0, 0, width, height), new Float32Array(32 * 18 * 3)];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const block = Math.floor((Math.floor(pixel / width) * 18) / height) * 32 + Math.floor(((pixel % width) * 32) / width);
    const weight = (data[pixel * 4 + 3] / 255) * ((32 * 18) / (width * height));
    for (const channel of [0, 1, 2]) blocks[block * 3 + channel] += data[pixel * 4 + channel] * weight;
  }
  return blocks;
}

/** How much the sides differ, as a share of their ink. */
async function difference() {
  const [plain, ours] = await pictures();
  const ink = plain.reduce((sum, value) => sum + value);
  assert(ink > 100, "plain Canvas drew nothing");
  return plain.reduce((sum, value, index) => sum + Math.abs(value - ours[index]), 0) / ink;
}

async function assertAlike(what) {
  await progress(what);
  const found = await difference();
  assert(found < 0.12, `${what}: the sides differ by ${found}`);
}

const tests = {
  async "each scene is the same on both sides"() {
    for (const scene of ["duel", "effects", "meteors", "scroll", "swarm", "chaos", "royale"]) {
      await set("scene", scene);
      await assertAlike(scene);
    }
    await save("prebake.png", canvasOf("prebake"));
    await save("plain.png", canvasOf("plain"));
    assert(/^[\d.]+× as fast$/.test($("speedup").textContent), "there is no comparison");
    assert($("meter").querySelector("canvas").getAttribute("aria-label").includes("frames"), "there is no meter");
  },

  async "each backend draws it, or says why it cannot"() {
    for (const backend of ["wgpu-webgpu", "wgpu-webgl2", "skia", "canvas2d"]) {
      await set("backend", backend);
      if ($("backend").value !== backend) {
        assert(backend.startsWith("wgpu") && !hasGpu && $("status").textContent, `${backend}: ${$("status").textContent}`);
      }
      await assertAlike(backend);
      assert(canvasOf("plain").offsetWidth === canvasOf("prebake").offsetWidth, `${backend} has another size`);
      assert($("costs").querySelectorAll("tbody tr").length === 10, "the costs are not shown");
    }
  },

  async "the backend menu keeps the focus, skips what is missing, and is kept in the address"() {
    $("backend").focus();
    await set("backend", "skia");
    assert(frame.contentDocument.activeElement === $("backend"), "the focus is lost");
    assert(frame.contentWindow.location.search.includes("backend=skia"), "the address has not changed");
    const hasAdapter = Boolean(await navigator.gpu?.requestAdapter());
    assert($("backend").querySelector("[value=wgpu-webgpu]").disabled === !hasAdapter, "WebGPU is marked wrongly");
    await set("backend", "canvas2d");
  },

  async "the strategy decides what is copied"() {
    await set("strategy", "direct");
    assert(statistic("copied") === 0 && statistic("direct") > 200, $("statistics").textContent);
    await set("strategy", "bake");
    assert(statistic("copied") + statistic("unchanged") > 100, $("statistics").textContent);
  },

  async "the overlay colours the picture"() {
    await set("overlay", true);
    assert((await difference()) > 0.2 && $("legend").offsetHeight > 0, "nothing changed");
    await set("overlay", false);
    await assertAlike("without the overlay");
  },

  async "the meteor shower comes and goes"() {
    await set("strategy", "direct");
    $("shower").click();
    await until("the shower", () => statistic("direct") > 1500);
    await assertAlike("the shower");
    await until("its end", () => statistic("direct") < 1000);
    await set("strategy", "auto");
  },

  async "either side can be shown alone, at the page's size, and uncapped"() {
    const half = canvasOf("prebake").width;
    await set("view", "prebake");
    await until("the whole width", () => canvasOf("prebake").width > half * 2);
    await set("uncapped", true);
    await set("uncapped", false);
    assert($("plain-time").textContent === "", "the hidden side is drawn");
    await set("view", "plain");
    assert($("prebake-time").textContent === "" && $("run-profiler").disabled, "the hidden side is drawn");
    await set("view", "both");
    await until("half the width", () => canvasOf("prebake").width === half && canvasOf("plain").width < half + 2);
    await assertAlike("after resizing");
  },

  async "the profiler lists the tags and the census"() {
    $("run-profiler").click();
    await idle();
    const names = [...$("profile").querySelectorAll("td:first-child")].map((cell) => cell.textContent);
    assert(["shadows", "plates", "rotated sprite", "text"].every((name) => names.includes(name)), `${names}`);
    await assertAlike("after profiling");
    await set("scene", "swarm");
    assert($("profile").textContent.includes("royale on Canvas 2D"), "the old table does not say what it is of");
    $("run-profiler").click();
    await idle();
    assert(/swarm.*no tags/.test($("profile").textContent), $("profile").textContent);
    await set("scene", "duel");
  },

  async "a benchmark that is cancelled or cannot load saves nothing, and frees the controls"() {
    const spoilers = [
      [() => $("cancel-benchmark").click(), /cancelled/],
      [(page) => (page.src = "about:blank"), /did not load/],
    ];
    for (const [spoil, cause] of spoilers) {
      // Each heat has a page of its own.
      const watcher = new MutationObserver(() => frame.contentDocument.querySelectorAll("body > iframe").forEach(spoil));
      watcher.observe(frame.contentDocument.body, { childList: true });
      $("run-benchmark").click();
      await idle();
      watcher.disconnect();
      assert(cause.test($("results").textContent) && !$("results").querySelector("a"), $("results").textContent);
    }
  },

  async "the benchmark runs, and saves its results"() {
    await set("scene", "duel");
    $("all-scenes").checked = false;
    let saved;
    $("results").addEventListener("click", (event) => (event.preventDefault(), (saved = event.target)));
    $("run-benchmark").click();
    await idle();
    const rows = await (await fetch(saved.href)).json();
    await save(saved.download, JSON.stringify(rows, null, 2));
    const wanted = ["canvas2d/auto", "skia/auto", "plain-canvas", ...(hasGpu ? ["wgpu-webgl2/auto", "wgpu-webgpu/auto", "pixi"] : [])];
    for (const renderer of wanted) {
      const row = rows.find((each) => each.renderer === renderer);
      assert(row?.scene === "duel" && row.median_ms >= 0 && row.first_ms > 0, `${renderer}: ${$("results").textContent}`);
    }
  },
};

const onGpu = {
  async "a lost context gets a notice, and no figure"() {
    await set("backend", "wgpu-webgl2");
    const context = canvasOf("prebake").getContext("webgl2").getExtension("WEBGL_lose_context");
    context.loseContext();
    await until("a notice", () => $("status").textContent.includes("context"));
    assert(!$("speedup").textContent && !$("prebake-time").textContent, "there is a figure");
    context.restoreContext();
    await until("the figure", () => $("speedup").textContent && !$("status").textContent);
  },
};

const opening = {
  async "the page of draw lists opens"() {
    ({ frame, $, idle } = await openDemo(`frames=3${hasGpu ? "&scene=duel" : ""}`, 1200, 800));
    assert(!$("status").textContent, $("status").textContent);
  },
};

// A software GPU is slow, so it runs only what it adds to.
const forGpu = Object.entries(tests).filter(([name]) => /each backend|benchmark runs/.test(name));
await runTests(hasGpu ? { ...opening, ...Object.fromEntries(forGpu), ...onGpu } : { ...pages, ...opening, ...tests });
