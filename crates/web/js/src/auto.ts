// `import "prebake/auto"`.

import { install } from "./drop-in/install.js";

// A server that renders the page imports this too.
const hasCanvas = "HTMLCanvasElement" in globalThis || "OffscreenCanvas" in globalThis;

/** Resolves once the engine has loaded. Contexts work before that, and draw straight through. */
export const ready: Promise<void> = hasCanvas ? install() : Promise.resolve();
