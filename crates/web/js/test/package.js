// Installs the tarball in a folder outside the checkout, and uses it there as an application would.
// What the browsers need goes to target/site/npm.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "vite";

const LIMIT = 150_000;
const target = resolve("../../../target");
const app = mkdtempSync(join(tmpdir(), "prebake-app-"));
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: app, stdio: ["ignore", "inherit", "inherit"] });

try {
  const tarballs = readdirSync(`${target}/npm`);
  assert.equal(tarballs.length, 1);
  cpSync("test/app", app, { recursive: true });
  writeFileSync(`${app}/package.json`, '{ "private": true, "type": "module" }');
  run("npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", `${target}/npm/${tarballs[0]}`);
  const installed = `${app}/node_modules/prebake`;

  // As in server-side rendering.
  run(
    process.execPath,
    "--input-type=module",
    "-e",
    'import "prebake/frames"; import { wrap } from "prebake"; if (typeof wrap !== "function") process.exit(1)',
  );
  run(
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  );

  // The browsers check that `wrap` fetches these and no others.
  const scripts = [
    ...readFileSync(`${installed}/index.js`, "utf8").matchAll(/(?:from|import)"\.\/([^"]+)"/g),
  ];
  const fetched = [...new Set(["index.js", "drop_in_bg.wasm", ...scripts.map((match) => match[1])])];
  const size = fetched.reduce((sum, name) => sum + gzipSync(readFileSync(`${installed}/${name}`)).length, 0);
  console.log(`wrap downloads ${size} bytes gzipped, of ${LIMIT} allowed`);
  writeFileSync(`${target}/site/npm/download.json`, JSON.stringify({ fetched, size, limit: LIMIT }));

  cpSync("../../../README.md", `${target}/site/npm/README.md`);
  await build({
    root: app,
    base: "./",
    logLevel: "error",
    build: { outDir: `${target}/site/npm/vite`, target: "es2022" },
  });
  cpSync(installed, `${target}/site/npm/prebake`, { recursive: true });
} finally {
  rmSync(app, { recursive: true });
}
