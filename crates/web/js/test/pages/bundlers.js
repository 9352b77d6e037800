// Each way to load the package. The programs are in test/app, and test/package.js builds them.

import { assert, log } from "/harness/page.js";

/** All that the drop-in may download before its first planned frame, in bytes once gzipped. */
const LIMIT = 170_000;
const TEAL = "0,128,128,255";
const BUILDS = {
  "with no bundler": "/unbundled",
  "built by Vite": "/vite",
  "built by webpack": "/webpack",
  "built by esbuild": "/esbuild",
  "built by esbuild with splitting": "/esbuild-split",
  "built by esbuild as a plain script": "/esbuild-iife",
};

/** What the program on a page reports. */
async function visit(src) {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src }));
  const done = new AbortController();
  const answer = await new Promise((resolve) => {
    const listen = ({ source, data }) => source === frame.contentWindow && resolve(data);
    addEventListener("message", listen, { signal: done.signal });
    setTimeout(resolve, 60_000, { error: "no answer" });
  });
  done.abort();
  frame.remove();
  assert(!answer.error, `${src}: ${answer.error}`);
  return answer;
}

function assertHas(answer, expected) {
  const isSame = Object.entries(expected).every(([name, value]) => String(answer[name]) === String(value));
  assert(isSame, `${JSON.stringify(answer)} does not have ${JSON.stringify(expected)}`);
}

const STARTED = { planned: 1, pixel: TEAL, warnings: [] };
const PROGRAMS = {
  wrap: { ...STARTED, engines: 1 },
  auto: { ...STARTED, engines: 1, wasHooked: true },
  others: { canvas2d: TEAL, cpu: TEAL, engines: 3, warnings: [] },
};

async function starts(folder, program) {
  const answer = await visit(`${folder}/${program}.html`);
  assertHas(answer, PROGRAMS[program]);
  return answer;
}

async function gzippedSize(url) {
  const { body } = await fetch(url);
  return (await new Response(body.pipeThrough(new CompressionStream("gzip"))).blob()).size;
}

async function assertSmall(name, { fetched }) {
  const size = (await Promise.all(fetched.map(gzippedSize))).reduce((sum, each) => sum + each, 0);
  await log(`${name} downloads ${size} bytes gzipped, of ${LIMIT} allowed`);
  assert(size <= LIMIT, `${fetched.join(", ")} are ${size} bytes gzipped`);
  assert(size > LIMIT / 2, `the wasm was not counted among ${fetched.join(", ")}`);
}

const testsOfBuild = ([how, folder]) => ({
  async [`${how}, wrap starts within the download limit`]() {
    await assertSmall(`${how}, wrap`, await starts(folder, "wrap"));
  },
  async [`${how}, prebake/auto installs at once, and starts one engine within the limit`]() {
    await assertSmall(`${how}, prebake/auto`, await starts(folder, "auto"));
  },
  [`${how}, renderers and prebake/frames start`]: () => starts(folder, "others"),
});

const withWasmUrl = (url) => visit(`/esbuild-split/wrap.html?wasmUrl=${url}`);

export const bundlers = {
  ...Object.assign({}, ...Object.entries(BUILDS).map(testsOfBuild)),

  async "everything starts under Vite's dev server"() {
    const port = new URLSearchParams(location.search).get("vite");
    assert(port, "the page was not given the server's port");
    for (const program of Object.keys(PROGRAMS)) await starts(`http://127.0.0.1:${port}`, program);
  },

  async "a script tag installs at once, and starts within the download limit"() {
    const answer = await visit("/unbundled/script.html");
    assertHas(answer, { ...STARTED, wasHooked: true, members: "install,ready,wrap" });
    await assertSmall("the script tag", answer);
  },

  async "a script tag finds its wasm when a CDN serves it under the package's name"() {
    const script = await (await fetch("/prebake/auto.global.js")).text();
    for (const [path, folder] of [
      ["/npm/prebake", "/npm/prebake"],
      ["/prebake@0.1", "/prebake@0.1"],
      ["/prebake@0.1/auto.global.js", "/prebake@0.1"],
    ]) {
      const frame = document.body.appendChild(document.createElement("iframe"));
      const [page, asked] = [frame.contentWindow, []];
      Object.defineProperty(page.document, "currentScript", { value: { src: location.origin + path } });
      const fetchInPage = page.fetch.bind(page);
      page.fetch = (url) => (asked.push(url.pathname), fetchInPage("/prebake/drop_in_bg.wasm"));
      page.document.head.append(Object.assign(page.document.createElement("script"), { text: script }));
      await page.prebake.ready;
      frame.remove();
      assert(asked.join() === `${folder}/drop_in_bg.wasm`, `from ${path}, it fetched ${asked}`);
    }
  },

  async "a bundle that holds the wasm asks for no other"() {
    const { fetched } = await starts("/esbuild", "others");
    assert(fetched.join() === `${location.origin}/esbuild/others.js`, `it fetched ${fetched}`);
  },

  "it starts in a bundle that does not know its own address": () => starts("/obscured", "wrap"),

  "it starts where the server sends a page in place of the wasm": () => starts("/single-page", "wrap"),

  async "wasmUrl is the only wasm that is fetched, whatever type it is served as"() {
    for (const url of ["/moved/engine.wasm", "/moved/engine.bin"]) {
      const answer = await withWasmUrl(url);
      assertHas(answer, PROGRAMS.wrap);
      const wasm = answer.fetched.filter((name) => /engine|_bg/.test(name));
      assert(wasm.join() === location.origin + url, `it fetched ${wasm}`);
    }
  },

  async "a wrong wasmUrl is named in one warning, and nothing takes its place"() {
    for (const url of ["/moved/missing.wasm", "/esbuild/wrap.html"]) {
      const { warnings, ...answer } = await withWasmUrl(url);
      assertHas(answer, { planned: 0, engines: 0, pixel: TEAL });
      assert(warnings.length === 1 && warnings[0].includes(`${url} is not a wasm file`), String(warnings));
    }
  },
};
