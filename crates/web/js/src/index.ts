export type { Capture, Controls } from "./drop-in/controls.js";
export { type WrapOptions, type WrappedContext, type WrappedOffscreenContext, wrap } from "./drop-in/wrap.js";
export type { Cost, Options, Profile } from "./options.js";
export type { Decision, Explanation, Stats } from "./report.js";
