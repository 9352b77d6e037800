// Installs the tarball in a folder outside the checkout, and uses it there as an application would.
// What the browsers need goes to target/site/npm.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { PROGRAMS, TARGET, makeApp, run } from "./app.js";
import { BUNDLERS } from "./bundle.js";

const site = `${TARGET}/site/npm`;
const app = mkdtempSync(join(tmpdir(), "prebake-app-"));

function importOnAServer() {
  const program = `
    import "prebake/frames";
    import { ready } from "prebake/auto";
    import { install, wrap } from "prebake";
    await ready;
    console.log(typeof install, typeof wrap);`;
  const options = { cwd: app, encoding: "utf8" };
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], options);
  assert.deepEqual({ stdout, stderr }, { stdout: "function function\n", stderr: "" });
}

/** It checks the package's types, and leaves scripts for the bundlers that read no TypeScript. */
function compile() {
  const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--outDir", "js"];
  run(app, resolve("node_modules/.bin/tsc"), ...options, ...PROGRAMS.map((name) => `${name}.ts`));
}

function checkLicences() {
  const notices = readFileSync(`${app}/node_modules/prebake/THIRD-PARTY-LICENSES.txt`, "utf8");
  for (const work of [/SIL OPEN FONT LICENSE/i, /^harfrust \d/m, /^wgpu \d/m, /^kurbo \d/m])
    assert.match(notices, work);
  assert(existsSync(`${app}/node_modules/prebake/LICENSE-MIT`));
}

/** A program that uses only the drop-in gets no other backend's wasm, as a file or packed in a script. */
async function checkWhatIsEmitted() {
  const packedDropIn = statSync(`${app}/node_modules/prebake/drop_in_bg.wasm`).size;
  for (const bundler of ["vite", "webpack"]) {
    const out = `${app}/emitted-by-${bundler}`;
    await BUNDLERS[bundler](app, out, ["wrap", "auto"]);
    const sizes = readdirSync(out, { recursive: true }).map((name) => [
      name,
      statSync(`${out}/${name}`).size,
    ]);
    const wasm = sizes.filter(([name]) => name.endsWith(".wasm"));
    const isOthers = ([name, size]) => name.endsWith(".js") && size > packedDropIn;
    assert(wasm.length === 2 && !sizes.some(isOthers), `${bundler} emitted ${sizes.join(" ")}`);
  }
}

/** The page that each guide starts with, in a folder that has installed the package. */
function copyGuides() {
  cpSync(`${app}/node_modules/prebake`, `${site}/guides/node_modules/prebake`, { recursive: true });
  for (const name of ["drop-in", "javascript"]) {
    const [, page] = /```html\n(.*?)```/s.exec(readFileSync(`../../../docs/${name}.md`, "utf8"));
    writeFileSync(`${site}/guides/${name}.html`, page);
  }
}

function misplaceTheWasm() {
  cpSync(`${site}/prebake/drop_in_bg.wasm`, `${site}/moved/engine.wasm`);
  cpSync(`${site}/prebake/drop_in_bg.wasm`, `${site}/moved/engine.bin`);

  // As a single-page application's server does, this folder answers for the wasm with a page.
  cpSync(`${site}/esbuild-split`, `${site}/single-page`, { recursive: true });
  cpSync(`${site}/esbuild-split/wrap.html`, `${site}/single-page/drop_in_bg.wasm/index.html`);

  // As an obfuscator might, this hides that the wasm is inlined, in a bundle with no `import.meta`.
  const bundle = readFileSync(`${site}/esbuild-iife/wrap.js`, "utf8");
  assert(bundle.includes("=>Promise.resolve()"));
  cpSync(`${site}/esbuild-iife/wrap.html`, `${site}/obscured/wrap.html`);
  writeFileSync(`${site}/obscured/wrap.js`, bundle.replaceAll("=>Promise.resolve()", "=>Promise.resolve(0)"));
}

try {
  makeApp(app);
  importOnAServer();
  checkLicences();
  compile();
  await checkWhatIsEmitted();
  for (const [name, bundle] of Object.entries(BUNDLERS)) await bundle(app, `${site}/${name}`);

  cpSync(`${app}/node_modules/prebake`, `${site}/prebake`, { recursive: true });
  misplaceTheWasm();
  copyGuides();
  cpSync("../../../README.md", `${site}/README.md`);
} finally {
  rmSync(app, { recursive: true });
}
