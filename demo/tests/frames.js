// prebake/frames, and the Vue example. The logic is tested natively; this is about the browser.

import { assert, runTests, save } from "/harness/page.js";
import { createGovernor, createLoop, createMeter, profile, watchSize } from "prebake/frames";
import { isReactive, nextTick, ref, watch } from "vue";
import { openPage, sleep, until } from "./helpers.js";

function spin(ms) {
  for (const start = performance.now(); performance.now() - start < ms; );
}

/** Stands a simulated display in for the real one. */
async function withDisplay(rate, test) {
  const real = { requestAnimationFrame, cancelAnimationFrame };
  const waiting = new Map();
  let [next, now] = [1, 0];
  window.requestAnimationFrame = (callback) => (waiting.set(next, callback), next++);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  const run = (seconds) => {
    for (let count = 0; count < rate * seconds; count++) {
      now += 1000 / rate;
      const callbacks = [...waiting.values()];
      waiting.clear();
      callbacks.forEach((callback) => callback(Math.round(now)));
    }
  };
  try {
    await test(run);
  } finally {
    Object.assign(window, real);
  }
}

function setHidden(hidden) {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

/** The errors that are reported while `test` runs. */
async function reported(test) {
  const [real, errors] = [reportError, []];
  window.reportError = (error) => errors.push(error);
  await test(errors).finally(() => (window.reportError = real));
}

async function rejection(promise) {
  return String(await promise.then(() => "no error", (error) => error));
}

await runTests({
  async "the loop draws 72 frames a second at 144 Hz, and does not catch up after being hidden"() {
    await withDisplay(144, async (run) => {
      const ticks = [];
      const loop = await createLoop((tick) => ticks.push(tick));
      run(2);
      assert(ticks.length === 144 && Math.round(loop.displayRate) === 144, `${ticks.length} frames`);
      setHidden(true);
      run(60);
      assert(ticks.length === 144, "it drew while hidden");
      setHidden(false);
      run(1);
      assert(ticks.length === 216 && ticks[144].timeMs === ticks[143].timeMs, "it caught up");
      assert(Math.round(loop.meter.reading.min) === 72, `the meter read ${loop.meter.reading.min}`);
      loop.cap = 36;
      run(1);
      loop.stop();
      run(1);
      assert(ticks.length === 252, `${ticks.length} frames in all`);
    });
  },

  async "an uncapped loop does not wait for the display, but does for a promise"() {
    await withDisplay(60, async () => {
      let [frames, release] = [0, undefined];
      const draw = () => (++frames === 50 ? new Promise((resolve) => (release = resolve)) : undefined);
      const loop = await createLoop(draw, { cap: Infinity });
      await until("50 frames", () => release);
      loop.stop();
      loop.start();
      await sleep(50);
      assert(frames === 50, "it did not wait");
      release();
      await until("more frames", () => frames > 60);
      loop.stop();
    });
  },

  async "a loop whose frame fails stops and says so"() {
    await reported(async (errors) => {
      const loop = await createLoop(() => JSON.parse("{"));
      await until("the stop", () => !loop.running);
      assert(errors.length === 1 && errors[0] instanceof SyntaxError, `${errors}`);
    });
  },

  async "the loop keeps a canvas at its size in device pixels, at any ratio"() {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.cssText = "position: absolute; left: 0; top: 0; width: 200px; height: 100px";
    let tick;
    const loop = await createLoop((each) => (tick = each), { canvas });
    const sized = (width, height) => () =>
      `${[canvas.width, canvas.height, tick?.width, tick?.height]}` === `${[width, height, width, height]}`;
    await until("200x100", sized(200, 100));
    // From 0.4 to 121.8 covers 122 pixels, though the width alone rounds to 121.
    Object.assign(canvas.style, { left: "0.4px", width: "121.4px" });
    await until("122x100", sized(122, 100));
    loop.stop();

    const real = { devicePixelRatio, matchMedia };
    const media = new EventTarget();
    window.matchMedia = () => media;
    // With no size from CSS, it must not grow by the ratio again and again.
    canvas.style.cssText = "";
    loop.start();
    await sleep(100);
    window.devicePixelRatio = 1.5;
    media.dispatchEvent(new Event("change"));
    await until("183x150", sized(183, 150));
    await sleep(200);
    Object.assign(window, real);
    loop.stop();
    assert(sized(183, 150)() && tick.pixelRatio === 1.5 && canvas.clientWidth === 122, `${canvas.width} wide`);
    canvas.remove();
  },

  async "watchSize stops when told"() {
    const [box, widths] = [document.body.appendChild(document.createElement("div")), []];
    box.style.width = "50px";
    const stop = watchSize(box, ({ width }) => widths.push(width));
    await until("a size", () => widths.length);
    stop();
    box.style.width = "60px";
    await sleep(100);
    assert(`${widths}` === "50", `${widths}`);
  },

  async "the governor counts Vue's microtasks and promises, rests, and delivers the last change"() {
    const state = ref(0);
    watch(state, () => spin(20), { flush: "post" });
    for (const refresh of [() => void state.value++, () => sleep(22)]) {
      let [version, inFrame] = [0, false];
      const seen = [];
      const governor = await createGovernor(() => {
        seen.push({ version, inFrame, at: performance.now(), costMs: governor.costMs });
        return refresh();
      });
      const loop = await createLoop(() => {
        inFrame = true;
        version++;
        governor.markChanged();
        void nextTick().then(() => (inFrame = false));
      });
      await until("four refreshes", () => seen.length >= 4);
      await until("a later change", () => version > seen.at(-1).version);
      loop.stop();
      await until("the last change", () => seen.at(-1).version === version);
      governor.dispose();
      assert(seen.every((each) => !each.inFrame), "it refreshed inside a frame");
      for (const [index, { at, costMs }] of seen.slice(1).entries()) {
        const gap = at - seen[index].at;
        assert(costMs >= 19 && gap >= Math.min(costMs / 0.15, 2000) - 3, `${costMs} ms, then a gap of ${gap}`);
      }
    }
  },

  async "the governor delivers with no frames, outlives a failure, and ends when disposed"() {
    await reported(async (errors) =>
      withDisplay(60, async () => {
        let calls = 0;
        const governor = await createGovernor(async () => ++calls === 1 && JSON.parse("{"));
        governor.markChanged();
        await until("the failure", () => errors.length);
        governor.markChanged();
        await until("the next refresh", () => calls === 2);
        governor.markChanged();
        governor.dispose();
        await sleep(400);
        assert(calls === 2, "it refreshed after its end");
      }),
    );
  },

  async "the meter counts frames, and shows itself in one line"() {
    const meter = await createMeter();
    const canvas = meter.show();
    for (let frame = 0; frame <= 800; frame++) meter.frame(frame * 30 - (frame % 2) * 20);
    assert(Math.round(meter.reading.mean) === 33 && meter.reading.p99Ms === 50, JSON.stringify(meter.reading));
    assert(meter.history.length === 48, `${meter.history.length} half seconds`);
    const [red, green, blue] = canvas.getContext("2d").getImageData(183, 69, 1, 1).data;
    assert(red > 200 && green > 150 && blue < 100, "the last bar is not yellow");
    await save("meter.png", canvas);
    meter.hide();
    assert(!canvas.isConnected, "it is still shown");
  },

  async "the profiler ranks parts of known cost"() {
    const real = performance.now;
    const [costs, drawn] = [{ small: 1, large: 6, middle: 3 }, []];
    let now = 0;
    performance.now = () => now;
    const redraw = async (leftOut) => (drawn.push(leftOut), (now += 10 - (costs[leftOut] ?? 0)));
    const found = await profile(Object.keys(costs), redraw, { budgetMs: 300 }).finally(() => (performance.now = real));
    const shares = found.tags.map(({ tag, share }) => `${tag} ${share}`);
    assert(`${shares}` === "large 0.6,middle 0.3,small 0.1" && found.frameMs === 10, `${shares}`);
    assert(drawn.at(-1) === undefined, "a part was left out of the last picture");
  },

  async "bad arguments are named, and the objects stay out of reactivity"() {
    for (const [promise, cause] of [
      [rejection(createLoop(() => {}, { cap: 0 })), "the cap must be above 0"],
      [rejection(createLoop()), "draw must be a function"],
      [rejection(createGovernor(() => {}, { share: 15 })), "the share must be"],
      [rejection(profile("tags", () => {})), "tags must be an array"],
      [rejection(profile([], () => {}, { signal: AbortSignal.abort("enough") })), "enough"],
    ]) {
      assert((await promise).includes(cause), await promise);
    }
    const loop = ref(await createLoop(() => {}));
    loop.value.stop();
    assert(!isReactive(loop.value) && !isReactive(loop.value.meter), "Vue made it reactive");
  },

  async "the Vue example keeps its elements as the log slides, and ends on the engine's last state"() {
    const frame = await openPage("/vue/index.html", 1400, 700);
    const { engine, loop } = await frame.contentWindow.eval(`import("/js/vue/main.js")`);
    const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
    const [kept] = all("li");
    const text = kept.textContent;
    await until("a new line", () => all("li")[0] !== kept);
    loop.stop();
    assert(kept.textContent === text, "a line was rewritten");
    await until("the last line", () => all("li small")[0].textContent === `${engine.turn - 1}`);
    const lives = engine.snapshot().fighters.map(({ life }) => life);
    assert(`${all("td:nth-child(3)").map((cell) => cell.textContent)}` === `${lives}`, "a row is stale");
    assert(all("tr").length === 30 && all("li").length === 250, "the panel is not whole");
  },
});
