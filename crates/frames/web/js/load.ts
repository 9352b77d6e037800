import init from "./wasm.js";

let loading: Promise<unknown> | undefined;

/** Loads the wasm on first use, so that importing does nothing. After a failure it tries again. */
export function load(): Promise<unknown> {
  return (loading ??= init().catch((cause: unknown) => {
    loading = undefined;
    throw new Error("prebake/frames cannot load its wasm", { cause });
  }));
}

export function requireFunction(value: unknown, name: string): void {
  if (typeof value !== "function") throw new TypeError(`${name} must be a function`);
}
