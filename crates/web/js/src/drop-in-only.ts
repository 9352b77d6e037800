// What the benchmark loads. It needs none of the other backends to be built.

export { install } from "./drop-in/install.js";
export { wrap } from "./drop-in/wrap.js";
