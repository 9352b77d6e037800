export type { Capture, Controls } from "./drop-in/controls.js";
export { type WrapOptions, type WrappedContext, type WrappedOffscreenContext, wrap } from "./drop-in/wrap.js";
export type { Cost, Options, CostProfile } from "./options.js";
export type { Decision, Explanation, Stats } from "./report.js";
export { type Backend, type RendererOptions, createRenderer } from "./list/create.js";
export { DrawList, type TextStyle } from "./list/draw-list.js";
export type { Blend, GroupHandle, LayerHandle, Pen, ShapeHandle, SpriteHandle } from "./list/handles.js";
export type { FontFile, Paint, Transform } from "./list/recording.js";
export type { Renderer } from "./list/renderer.js";
