// Smooth frames and the tools to see them. Each part stands alone, and works with any drawing code.
// The objects that they return are frozen, which keeps them out of Vue's reactivity.

export { type Governor, type GovernorOptions, createGovernor } from "./governor.js";
export { type Loop, type LoopOptions, type Tick, createLoop } from "./loop.js";
export { type Meter, type Reading, createMeter } from "./meter.js";
export { type Profile, type ProfileOptions, type TagShare, profile } from "./profile.js";
export { type Size, watchSize } from "./size.js";
