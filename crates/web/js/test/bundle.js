// The ways to build an application. Each takes its folder, and leaves a page for each program in `out`.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

import { PROGRAMS, moduleTag, writePages } from "./app.js";

const scriptTag = (source) => `<script src="${source}"></script>`;

const withEsbuild = (options) => async (app, out) => {
  // One at a time, or they would share chunks that hold more than each needs.
  for (const name of PROGRAMS) {
    const entryPoints = [`${app}/${name}.ts`];
    const built = await esbuild.build({ entryPoints, outdir: out, bundle: true, minify: true, ...options });
    assert.deepEqual(built.warnings, []);
  }
  writePages(out, (name) => (options.format === "esm" ? moduleTag : scriptTag)(`${name}.js`));
};

export const BUNDLERS = {
  async vite(app, out, programs = PROGRAMS) {
    for (const input of programs.map((name) => `${app}/${name}.html`)) {
      const build = { outDir: out, emptyOutDir: false, rolldownOptions: { input } };
      await vite.build({ root: app, base: "./", logLevel: "error", build });
    }
  },

  async webpack(app, out, programs = PROGRAMS) {
    const configs = programs.map((name) => ({
      mode: "production",
      context: app,
      entry: { [name]: `./js/${name}.js` },
      output: { path: out, chunkFilename: `${name}-[id].js` },
      // It finds any wasm too large.
      performance: false,
    }));
    const stats = await promisify(webpack)(configs);
    assert(!stats.hasErrors() && !stats.hasWarnings(), stats.toString("errors-warnings"));
    writePages(out, (name) => scriptTag(`${name}.js`));
  },

  esbuild: withEsbuild({ format: "esm" }),
  "esbuild-split": withEsbuild({ format: "esm", splitting: true }),
  "esbuild-iife": withEsbuild({ format: "iife" }),

  unbundled(app, out) {
    const imports = {
      prebake: "/prebake/index.js",
      "prebake/auto": "/prebake/auto.js",
      "prebake/frames": "/prebake/frames/index.js",
    };
    const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
    cpSync(`${app}/js`, out, { recursive: true });
    cpSync(`${app}/script.html`, `${out}/script.html`);
    writePages(out, (name) => map + moduleTag(`${name}.js`));
  },
};
