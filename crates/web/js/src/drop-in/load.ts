import { fetchWasm } from "../find-wasm.js";
import init from "../wasm/drop_in.js";

let loading: Promise<void> | undefined;
let hasLoaded = false;
let hasWarned = false;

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

export function isLoaded(): boolean {
  return hasLoaded;
}

/** Says whether the engine can run here, and warns once if not. */
export async function startEngine(wasmUrl?: string | URL): Promise<boolean> {
  try {
    await loadEngine(wasmUrl);
    return (hasLoaded = Boolean(new OffscreenCanvas(1, 1)));
  } catch (error) {
    if (!hasWarned) console.warn("prebake: it cannot start here, so canvases are drawn directly.", error);
    hasWarned = true;
    return false;
  }
}
