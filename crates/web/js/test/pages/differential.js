// The same random calls, over several frames, on a real context and on a planned one.
// `?seeds=5000..7000,9001` runs those seeds alone.

import { assert, log, progress } from "/harness/page.js";
import { PROPERTIES, program } from "./calls.js";
import {
  HEIGHT,
  WIDTH,
  around,
  driveAside,
  failWith,
  faultsOf,
  inWindow,
  pixelsOf,
  plain,
  wrapped,
} from "./common.js";
import { composing } from "./composing.js";
import { kits } from "./kit.js";
import { FRAMES, beginFrame, outcome } from "./player.js";
import { onOutlines, softwarePicture, unsteady } from "./unsteady.js";

/** Those that once found a fault. */
const FINDERS = "10155,10598,10753,11057,11424,11535";
const SEEDS = (new URLSearchParams(location.search).get("seeds") ?? `0..240,${FINDERS}`)
  .split(",")
  .flatMap((range) => {
    const [first, end = first + 1] = range.split("..").map(Number);
    return Array.from({ length: end - first }, (_, index) => first + index);
  });
const MOST_SHRUNK = 12;
/** More pixels than this are an area. */
const MOST_EDGE_FAULTS = 20;
const PER_EDGE = 64;
const COUNTS = ["direct", "copied", "passed", "unchanged", "rasterized"];
const PATHS = /^(fill|stroke|strokeRect)$/;
const DRAWS = /^(fill|stroke|draw|clearRect)/;

function assertSameState(context, real, where) {
  for (const name of PROPERTIES) {
    // After a `save`, Chromium gives an empty string for the spacing that it goes on using.
    if (name.endsWith("Spacing") && real[name] === "") continue;
    assert(
      String(context[name]) === String(real[name]),
      `${where}: ${name} is ${context[name]}, not ${real[name]}`,
    );
  }
  assert(context.getLineDash().join() === real.getLineDash().join(), `${where}: the dashes differ`);
  // A browser may multiply in single precision.
  const [found, expected] = [context.getTransform(), real.getTransform()];
  const close = [..."abcdef"].every(
    (key) => Math.abs(found[key] - expected[key]) < 1e-4 * (1 + Math.abs(expected[key])),
  );
  assert(close, `${where}: the transform is ${found}, not ${expected}`);
}

/** Whether two packed pixels differ by more than a gradient's neighbours would. */
const isStep = (a, b) => [0, 8, 16, 24].some((at) => Math.abs(((a >>> at) & 255) - ((b >>> at) & 255)) > 16);

/** What each pixel has been through. */
class History {
  draws = new Uint16Array(WIDTH * HEIGHT);
  edges = new Uint16Array(WIDTH * HEIGHT);
  /** The edges of paths. A feature under 3 pixels thick has both of its own in a pixel's neighbourhood. */
  sides = new Uint16Array(WIDTH * HEIGHT);
  before = new Uint32Array(WIDTH * HEIGHT);

  afterDraw(real, isPath) {
    const [now, edged] = [
      new Uint32Array(real.getImageData(0, 0, WIDTH, HEIGHT).data.buffer),
      new Uint8Array(WIDTH * HEIGHT),
    ];
    const { before } = this;
    for (let pixel = 0; pixel < now.length; pixel++) {
      if (now[pixel] === before[pixel]) continue;
      this.draws[pixel]++;
      around(
        pixel,
        WIDTH,
        HEIGHT,
        (other) => now[other] === before[other] && (edged[pixel] = edged[other] = 1),
      );
    }
    for (let pixel = 0; pixel < now.length; pixel++) this.edges[pixel] += edged[pixel];
    if (isPath) this.countSides(now, edged);
    this.before = now;
  }

  countSides(now, edged) {
    const isChanged = (pixel) => now[pixel] !== this.before[pixel];
    for (let pixel = 0; pixel < now.length; pixel++) {
      if (!edged[pixel] && !isChanged(pixel)) continue;
      // Lines that run together leave no pixel unchanged between them, but their edges still show.
      let [isEdge, isThick] = [edged[pixel], false];
      around(pixel, WIDTH, HEIGHT, (other) => {
        isEdge ||= isChanged(other) && isStep(now[pixel], now[other]);
        isThick ||= isChanged(other) && !edged[other];
      });
      if (isEdge) this.sides[pixel] += isThick ? 1 : 2;
    }
  }

  /** In a run, our antialiasing takes the browser's place. The outermost pixels have no whole neighbourhood. */
  inRuns(pixel) {
    const [x, y] = [pixel % WIDTH, Math.floor(pixel / WIDTH)];
    const isOutermost = x === 0 || y === 0 || x === WIDTH - 1 || y === HEIGHT - 1;
    return PER_EDGE * Math.max(this.edges[pixel], this.sides[pixel], Number(isOutermost));
  }

  /** 3 levels, with 1.5 for each draw that changed it and 16 for each edge there. */
  bound(pixel) {
    return 3 + 1.5 * this.draws[pixel] + 16 * this.edges[pixel];
  }

  /** What a browser may add to that: 64 levels for each edge, of which its own wavering shows one. */
  allowance(pixel) {
    return PER_EDGE * Math.max(this.edges[pixel], 1);
  }
}

const spell = (call) => `${call.name}(${call.args ?? ("value" in call ? call.value : "")})`;

/**
 * Chromium's GPU can erase what a clip should protect, when a clipped curve is the first draw after a read.
 * Says whether its picture is far from its own software one at many of `faults`, and ours at none.
 */
function isErased(faults, found, expected, software, history) {
  const allowed = (pixel) => history.bound(pixel) + history.allowance(pixel);
  const [ours, plains] = [found, expected].map((picture) => {
    const far = faultsOf(picture, software, { width: WIDTH, height: HEIGHT }, allowed);
    return [...faults.keys()].filter((pixel) => far.has(pixel)).length;
  });
  return ours === 0 && plains > MOST_EDGE_FAULTS;
}

/** Throws at the first difference. */
async function compare(name, script, context, newKits, totals, beforeCall) {
  let hasHadRuns = false;
  // A GPU blends multisampled edges otherwise once a read has parted two draws, and either is right.
  // So one plain context is read after each draw, and one is not.
  const [real, traced] = [plain(), plain()];
  const [ourKit, realKit, tracedKit] = [newKits[0](), newKits[1](), newKits[1]()];
  let history = new History();
  for (const frame of FRAMES.keys()) {
    for (const each of [real, traced, context]) beginFrame(each, script, frame);
    if (script.clears) history = new History();
    for (const call of script.calls) {
      const where = `${name}, frame ${frame}, ${spell(call)}`;
      beforeCall?.(context, call, frame);
      const [found, expected] = [outcome(context, ourKit, call, frame), outcome(real, realKit, call, frame)];
      assert(found === expected, `${where}: ${found}, not ${expected}`);
      if (frame === 0) assertSameState(context, real, where);
      outcome(traced, tracedKit, call, frame);
      if (!("value" in call) && DRAWS.test(call.name)) history.afterDraw(traced, PATHS.test(call.name));
    }
    await Promise.resolve();
    for (const count of COUNTS) totals[count] += context.stats[count];
    hasHadRuns ||= context.stats.rasterized > 0;
    const bound = (pixel) => history.bound(pixel) + (hasHadRuns ? history.inRuns(pixel) : 0);
    const [found, expected, unbatched] = [context, real, traced].map(pixelsOf);
    const faults = (allowed) => {
      const [all, others] = [expected, unbatched].map((each) => faultsOf(found, each, real.canvas, allowed));
      return new Map([...all].filter(([pixel]) => others.has(pixel)));
    };
    if (hasHadRuns)
      for (const pixel of onOutlines([...faults(bound).keys()], script, frame, newKits[1]))
        history.sides[pixel] ||= 1;
    const strict = faults(bound);
    const software = strict.size > MOST_EDGE_FAULTS && softwarePicture(script, frame, newKits[2]());
    if (software && isErased(strict, found, expected, software, history)) return void totals.erased++;
    const proven = unsteady([...strict.keys()], script, frame, newKits[1], expected);
    const allowed = (pixel) =>
      proven.has(pixel) ? history.bound(pixel) + history.allowance(pixel) : bound(pixel);
    const [problem] = faults(allowed).values();
    totals.allowed += proven.size;
    if (problem) await failWith(name, context, real, `in frame ${frame}, ${problem}`);
  }
}

/** Drops calls from a program for as long as it still fails. */
async function shrunk(script, errorOf) {
  let { calls } = script;
  for (let length = calls.length >> 1; length > 0; length >>= 1) {
    for (let at = calls.length - length; at > -length; at -= length) {
      const fewer = calls.filter((_, index) => index < at || index >= at + length);
      if (await errorOf({ ...script, calls: fewer })) calls = fewer;
    }
  }
  return `${await errorOf({ ...script, calls })}\n    cleared by ${script.clears}: ${calls.map(spell).join(" ")}`;
}

/**
 * Chromium closes an arc of no radius otherwise if the transform has been set since, even to what it
 * was. A switch has to set it.
 */
function withoutPoints(script) {
  return { ...script, calls: script.calls.filter(({ name, args }) => !(name === "arc" && args?.[2] === 0)) };
}

/** Runs each fourth seed, from `lane`. */
async function run(lane, window, newContext, beforeCall) {
  const newKits = [await kits(window), await kits(globalThis), await kits(globalThis, true)];
  const [totals, failures] = [
    Object.fromEntries([...COUNTS, "allowed", "erased"].map((name) => [name, 0])),
    [],
  ];
  let count = 0;
  for (const seed of SEEDS.filter((each) => each % 4 === lane)) {
    if (count++ % 10 === 0) await progress(`seed ${seed}`);
    const errorOf = async (script) => {
      const context = await newContext();
      const error = await compare(`seed ${seed}`, script, context, newKits, totals, beforeCall).catch(
        (thrown) => thrown,
      );
      context.dispose();
      return error?.message;
    };
    const script = beforeCall ? withoutPoints(program(seed)) : program(seed);
    const error = await errorOf(script);
    if (error) failures.push(failures.length < MOST_SHRUNK ? await shrunk(script, errorOf) : error);
  }
  await log(`${count} programs, ${failures.length} failed: ${JSON.stringify(totals)}`);
  assert(failures.length === 0, `${failures.length} seeds failed:\n${failures.slice(0, 30).join("\n")}`);
  assert(
    totals.allowed * 10_000 <= Math.max(count, 20) * FRAMES.length * WIDTH * HEIGHT,
    "too many pixels were excused",
  );
  assert(totals.erased * 20 <= Math.max(count, 20), "the browser erased too many pictures");
  assert(
    count < 20 || beforeCall || (totals.direct > count && totals.copied > count && totals.passed > 0),
    "too little was tried",
  );
  return totals;
}

async function optionsFor(strategy) {
  // Under these costs, four frames are enough for some draws to be baked and others not.
  const { profile } = await wrapped();
  return {
    snap: 0,
    strategy,
    stepAside: false,
    runs: false,
    profile: { ...profile, bake: { per_call: 0, per_pixel: 0 } },
  };
}

/** Steps aside before some calls, and has planning taken up before others. */
function switcher(counts) {
  return (context, call, frame) => {
    const dice =
      [...spell(call)].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, frame) % 12;
    const isAside = context.fillRect !== context.plannedFillRect;
    if (dice === 0 && !isAside) driveAside(context);
    if (dice < 3 && isAside) context.prewarm(() => {});
    counts.switches += isAside !== (context.fillRect !== context.plannedFillRect);
  };
}

async function runSwitching(lane, window, newContext) {
  const counts = { switches: 0 };
  const marked = async () => {
    const context = await newContext();
    return Object.assign(context, { plannedFillRect: context.fillRect });
  };
  await run(lane, window, marked, switcher(counts));
  assert(counts.switches >= SEEDS.length - 3, `there were only ${counts.switches} switches`);
}

export const switching = {
  async "random calls do the same while it steps aside and comes back, through wrap"() {
    const options = { ...(await optionsFor("auto")), stepAside: true };
    await runSwitching(1, globalThis, () => wrapped(options));
  },
  "random calls do the same while it steps aside and comes back, through install": () =>
    inWindow(async ({ window, install, context }) => {
      await install({ ...(await optionsFor("auto")), stepAside: true });
      await runSwitching(3, window, context);
    }),
};

async function runComposing(lane, window, newContext) {
  const { rasterized } = await run(lane, window, newContext);
  assert(rasterized > SEEDS.length, `only ${rasterized} draws were in runs`);
}

export const inRuns = Object.fromEntries(
  [0, 1, 2, 3].map((lane) => [
    `random calls do the same in runs, lane ${lane}`,
    () =>
      inWindow(async (inner) => {
        const options = await composing(inner);
        if (lane < 2)
          return runComposing(lane, inner.window, () => inner.wrap(inner.context().canvas, options));
        await inner.install(options);
        await runComposing(lane, inner.window, inner.context);
      }),
  ]),
);

export const differential = Object.fromEntries(
  ["auto", "bake"].flatMap((strategy, index) => [
    [
      `random calls do what they do on a real context, through wrap under ${strategy}`,
      async () => {
        const options = await optionsFor(strategy);
        await run(index, globalThis, () => wrapped(options));
      },
    ],
    [
      `random calls do what they do on a real context, through install under ${strategy}`,
      () =>
        inWindow(async ({ window, install, context }) => {
          await install(await optionsFor(strategy));
          await run(2 + index, window, context);
        }),
    ],
  ]),
);
