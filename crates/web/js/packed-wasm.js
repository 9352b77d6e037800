// An esbuild plugin that makes wasm-bindgen's bindings look for their wasm with src/find-wasm.ts.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const PACKED = /\.packed$/;
/** It has no packed copy, which a bundle in one file would make every visitor download. */
const ON_DEMAND = "drop_in_runs_bg";
/** These have only a packed copy. Vite emits each file that a module names, even if it drops the module. */
export const ONLY_PACKED = /^(canvas2d|cpu|gpu)_/;

function patchBindings({ path }) {
  const name = `${basename(path, ".js")}_bg`;
  if (!existsSync(join(dirname(path), `${name}.wasm`))) return undefined;
  const parts = readFileSync(path, "utf8").split(`new URL('${name}.wasm', import.meta.url)`);
  assert.equal(parts.length, 2, `${path} does not name its wasm in the way that is expected`);
  const address = `new URL("./${name}.wasm", import.meta.url)`;
  const finder = JSON.stringify(resolve("src/find-wasm.ts"));
  if (name === ON_DEMAND) {
    return { contents: `import { fetchWasm } from ${finder};\n${parts.join(`fetchWasm(${address})`)}` };
  }
  if (ONLY_PACKED.test(name)) {
    const call = `import("./${name}.packed").then((packed) => unpack(packed.default))`;
    return { contents: `import { unpack } from ${finder};\n${parts.join(call)}` };
  }
  // Bundlers know these two forms only when they are written out.
  const call = `findWasm(() => ${address}, () => import("./${name}.packed"))`;
  return { contents: `import { findWasm } from ${finder};\n${parts.join(call)}` };
}

// Base64 of gzip costs a server's gzip half a percent more than the file does.
function pack({ path }) {
  const wasm = readFileSync(path.replace(PACKED, ".wasm"));
  return { contents: gzipSync(wasm, { level: 9 }).toString("base64"), loader: "text" };
}

export const packedWasm = {
  name: "packed-wasm",
  setup(build) {
    build.onLoad({ filter: /\.js$/ }, patchBindings);
    build.onResolve({ filter: PACKED }, ({ path, resolveDir }) => ({ path: join(resolveDir, path) }));
    build.onLoad({ filter: PACKED }, pack);
  },
};
