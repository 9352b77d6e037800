import { fetchWasm } from "../find-wasm.js";
import init from "../wasm/drop_in.js";

let loading: Promise<void> | undefined;

async function load(wasmUrl?: string | URL): Promise<void> {
  await init(wasmUrl === undefined ? undefined : { module_or_path: await fetchWasm(wasmUrl) });
}

/** Loads the wasm once, from `wasmUrl` alone if the first call has one. After a failure it tries again. */
export function loadEngine(wasmUrl?: string | URL): Promise<void> {
  return (loading ??= load(wasmUrl).catch((cause: unknown) => {
    loading = undefined;
    throw new Error(`prebake cannot load its wasm: ${String(cause)}`, { cause });
  }));
}
