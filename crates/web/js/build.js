// Lays the package out in target/npm-package. `cargo xtask npm` builds the wasm first, and packs after.

import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const root = "../../..";
const out = `${root}/target/npm-package`;

// Every file lies beside index.js, where the bindings look for their wasm.
await build({
  entryPoints: ["src/index.ts"],
  outdir: out,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
for (const name of readdirSync("src/wasm").filter((file) => file.endsWith(".wasm"))) {
  copyFileSync(`src/wasm/${name}`, `${out}/${name}`);
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`${root}/${name}`, `${out}/${name}`);
copyFileSync(`${root}/docs/drop-in.md`, `${out}/README.md`);

const [, version] = /^version = "(.+)"$/m.exec(readFileSync(`${root}/Cargo.toml`, "utf8"));
const manifest = { ...JSON.parse(readFileSync("published.json", "utf8")), version };
writeFileSync(`${out}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
