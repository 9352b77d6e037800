import { fetchWasm } from "../find-wasm.js";
import init from "../wasm/drop_in.js";
import { warnOnce } from "./warn.js";

let loading: Promise<void> | undefined;
let obstacle: string | undefined = "the engine has not loaded";
let isBroken = false;

async function load(wasmUrl?: string | URL): Promise<void> {
  await init(wasmUrl === undefined ? undefined : { module_or_path: await fetchWasm(wasmUrl) });
}

/** Loads the wasm once, from `wasmUrl` alone if the first call has one. After a failure it tries again. */
function loadEngine(wasmUrl?: string | URL): Promise<void> {
  return (loading ??= load(wasmUrl).catch((cause: unknown) => {
    loading = undefined;
    throw new Error(`prebake cannot load its wasm: ${String(cause)}`, { cause });
  }));
}

export function isRunning(): boolean {
  return obstacle === undefined;
}

export function whyNotRunning(): string | undefined {
  return obstacle;
}

/** Takes the engine out of use for good, after an error that it cannot be trusted to survive. */
export function breakDown(error: unknown): void {
  warnOnce("the engine failed, so canvases are drawn directly from now on.", error);
  [isBroken, obstacle] = [true, `the engine failed: ${String(error)}`];
}

/** Says whether the engine can run here, and warns once if not. */
export async function startEngine(wasmUrl?: string | URL): Promise<boolean> {
  try {
    await loadEngine(wasmUrl);
    if (!isBroken && new OffscreenCanvas(1, 1)) obstacle = undefined;
    return isRunning();
  } catch (error) {
    warnOnce("it cannot start here, so canvases are drawn directly.", error);
    return false;
  }
}
