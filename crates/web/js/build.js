// Lays the package out in target/npm-package. `cargo xtask npm` builds the wasm first, and packs after.

import { copyFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

import { ONLY_PACKED, packedWasm } from "./packed-wasm.js";

const root = "../../..";
const out = `${root}/target/npm-package`;
const common = { bundle: true, minify: true, target: "es2022" };

/** Every file lies in the one folder, where the bindings look for their wasm. */
async function buildModules(entryPoints, bindings, outdir) {
  await build({ ...common, entryPoints, outdir, splitting: true, format: "esm", plugins: [packedWasm] });
  for (const name of readdirSync(bindings).filter((file) => file.endsWith(".wasm"))) {
    if (!ONLY_PACKED.test(name)) copyFileSync(`${bindings}/${name}`, `${outdir}/${name}`);
  }
}

// As an entry, `create` gets a module of its own. Bundlers can then drop it, and the backends that it loads.
const entries = { index: "src/index.ts", auto: "src/auto.ts", create: "src/list/create.ts" };
await buildModules(entries, "src/wasm", out);
await buildModules(["src/wasm/frames/wasm.js"], "src/wasm/frames", `${out}/frames`);
// It holds up the page while it loads, so it has no packed wasm.
await build({
  ...common,
  entryPoints: ["src/script.ts"],
  outfile: `${out}/auto.global.js`,
  format: "iife",
  inject: ["src/script-address.ts"],
});
for (const name of ["README.md", "docs"]) {
  cpSync(`${root}/${name}`, `${out}/${name}`, {
    recursive: true,
    filter: (path) => !path.endsWith("images"),
  });
}

const [, version] = /^version = "(.+)"$/m.exec(readFileSync(`${root}/Cargo.toml`, "utf8"));
const manifest = { ...JSON.parse(readFileSync("published.json", "utf8")), version };
writeFileSync(`${out}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
