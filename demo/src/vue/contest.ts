// The governor's benchmark: the example's fight, under three ways of refreshing its panel.

import { finish, progress } from "harness";
import { type Meter, createLoop, createMeter } from "prebake/frames";
import { shallowRef } from "vue";

import { Engine } from "./engine.js";
import { LINE, ROW, mountPanel } from "./panel.js";
import { POLICIES, type Policy } from "./policies.js";

/** Policies take turns, so that a slow spell of the machine falls on all of them. */
const ROUNDS = 3;
const TURN_MS = 2000;
const SETTLING_MS = 300;
/** The fight goes at the same speed however few frames there are. */
const ATTACK_MS = 1000 / 60;

/** The example's own panel, and one with no memos, whose log is keyed by place. */
const PANELS = {
  memoised: undefined,
  plain: `<table><tr v-for="fighter in shown.fighters">${ROW}</tr></table>
    <ul><li v-for="line in shown.log">${LINE}</li></ul>`,
};

interface Tally {
  policy: string;
  start: Policy;
  meter: Meter;
  ms: number;
  refreshes: number;
  costs: number[];
}

const ctx = document.querySelector("canvas")!.getContext("2d")!;
const engine = new Engine();
const shown = shallowRef(engine.snapshot());

/** A turn starts with a refresh, and may end before the governor's rest does: that counts against it. */
async function turn(tally: Tally): Promise<void> {
  const policy = await tally.start(() => {
    shown.value = engine.snapshot();
    tally.refreshes++;
    const cost = policy.costMs?.();
    if (cost) tally.costs.push(cost);
  });
  let attacks = 0;
  let start: number | undefined;
  const turnMs = await new Promise<number>((resolve) => {
    const loop = createLoop(
      () => {
        const now = performance.now();
        const timeMs = now - (start ??= now);
        tally.meter.frame(now);
        if (timeMs >= TURN_MS) return loop.then(({ stop }) => (stop(), resolve(timeMs)));
        for (; attacks * ATTACK_MS <= timeMs; attacks++) engine.attack();
        engine.draw(ctx, timeMs);
        return policy.changed();
      },
      { canvas: ctx.canvas },
    );
  });
  policy.stop();
  tally.meter.pause();
  tally.ms += turnMs;
}

const rows = [];
for (const [panel, template] of Object.entries(PANELS)) {
  const app = mountPanel(document.querySelector("#panel")!, shown, template);
  const tallies: Tally[] = [];
  for (const [policy, start] of Object.entries(POLICIES)) {
    tallies.push({ policy, start, meter: await createMeter(), ms: 0, refreshes: 0, costs: [] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const place of tallies.keys()) {
      const tally = tallies[(place + round) % tallies.length]!;
      await progress(`${panel} panel: round ${round + 1} of ${ROUNDS}, ${tally.policy}`);
      await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
      await turn(tally);
    }
  }
  app.unmount();
  for (const { policy, meter, ms, refreshes, costs } of tallies) {
    const { mean, p99Ms } = meter.reading;
    const cost = costs.toSorted((a, b) => a - b)[costs.length >> 1];
    rows.push({ panel, policy, fps: mean, p99_ms: p99Ms, refreshes_per_s: (refreshes * 1e3) / ms, refresh_ms: cost });
  }
}
await finish(rows);
