// Three ways to refresh an interface from an engine that changes in every frame.

import { createGovernor } from "prebake/frames";

/** Starts refreshing, and returns what to call on each frame and at the end. */
export type Policy = (refresh: () => void) => Promise<{ changed(): void; stop(): void; costMs?: () => number }>;

export const POLICIES: Record<string, Policy> = {
  async governor(refresh) {
    const governor = await createGovernor(refresh);
    return { changed: governor.markChanged, stop: governor.dispose, costMs: () => governor.costMs };
  },
  "every-frame": async (refresh) => ({ changed: refresh, stop() {} }),
  async "fixed-20"(refresh) {
    const timer = setInterval(refresh, 50);
    return { changed() {}, stop: () => clearInterval(timer) };
  },
};
