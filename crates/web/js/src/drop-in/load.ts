import { fetchWasm } from "../find-wasm.js";
import init, {
  Engine,
  calibrate,
  findings,
  isCalibrating,
  isInTheDark,
  gpuProfile,
  loadProfile,
} from "../wasm/drop_in.js";
import { warnOnce } from "./warn.js";

const first = { Engine, calibrate, isCalibrating, isInTheDark, gpuProfile, loadProfile };
/** The wasm that new engines come from. Once it has been fetched, that is the one that composes runs. */
export let wasm: typeof first = first;

let hasAskedForRuns = false;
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

/** Fetches the larger wasm, once, and puts it in place of the first. */
export async function loadRuns(url?: string | URL): Promise<void> {
  if (hasAskedForRuns) return;
  hasAskedForRuns = true;
  try {
    const runs = await import("../wasm/drop_in_runs.js");
    await runs.default(url === undefined ? undefined : { module_or_path: await fetchWasm(url) });
    for (let kind = 0, found; (found = findings(kind)); kind++) runs.adoptFindings(kind, found);
    wasm = runs;
  } catch (error) {
    warnOnce("runs are off. Serve drop_in_runs_bg.wasm beside the script, or set runsWasmUrl.", error);
  }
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
