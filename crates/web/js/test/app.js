// An application that has installed the tarball, made of the programs in test/app.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

export const TARGET = resolve("../../../target");
export const PROGRAMS = ["wrap", "auto", "others"];

/** What it prints goes to the standard error. */
export function run(folder, program, ...args) {
  execFileSync(program, args, { cwd: folder, stdio: ["ignore", 2, 2] });
}

/** Writes a page for each program. `tags` gives the HTML that loads one. */
export function writePages(folder, tags) {
  mkdirSync(folder, { recursive: true });
  for (const name of PROGRAMS) {
    writeFileSync(`${folder}/${name}.html`, `<!doctype html><meta charset="utf-8"><body>${tags(name)}`);
  }
}

export const moduleTag = (source) => `<script type="module" src="${source}"></script>`;

/** Lays it out in `folder`, with the pages that Vite starts from. */
export function makeApp(folder) {
  const tarballs = readdirSync(`${TARGET}/npm`).map((name) => `${TARGET}/npm/${name}`);
  assert.equal(tarballs.length, 1);
  cpSync("test/app", folder, { recursive: true });
  writeFileSync(`${folder}/package.json`, '{ "private": true, "type": "module" }');
  run(folder, "npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", tarballs[0]);
  writePages(folder, (name) => moduleTag(`./${name}.ts`));
}
