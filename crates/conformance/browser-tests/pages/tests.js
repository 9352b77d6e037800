// The query gives `backends`, `cases` (a count, or FROM..TO), and the `folder` that saved files land
// in. With `replay`, the page checks that one scene instead.

import { assert, log, progress, runTests, save } from "/harness/page.js";
import init, { Suite, scene_names } from "/pkg/tests.js";

await init();
const query = new URLSearchParams(location.search);
const start = (backend) => Suite.start(backend, document.createElement("canvas"));

async function given(name) {
  const response = await fetch(`/given/${name}`);
  assert(response.ok, `${name} is missing`);
  return response.text();
}

async function randomCases(backend, suite) {
  const [end, first = 0] = query.get("cases").split("..").map(Number).toReversed();
  for (let number = first; number < end; number++) {
    await progress(`${backend}: case ${number}`);
    try {
      await suite.case(number, `${query.get("folder")}/${backend}`);
    } catch (error) {
      for (const [name, text] of JSON.parse(suite.files())) await save(`${backend}/${name}`, text);
      throw error;
    }
  }
  // A few cases cannot be expected to cover everything.
  if (first === 0 || end - first >= 40) await log(`${backend}: ${suite.summary()}`);
}

async function sameBytesAsNative(suite) {
  const native = (await given("fingerprints.txt")).split("\n");
  for (const [number, expected] of native.entries()) {
    await progress(`skia: the bytes of case ${number}`);
    assert((await suite.fingerprint(number)) === expected, `case ${number} differs`);
  }
}

const tests = {};
for (const backend of query.get("backends").split(",")) {
  let started;
  const suite = () => (started ??= start(backend));
  if (query.has("replay")) {
    const { scene, profile, budget } = JSON.parse(await given("replay.json"));
    tests[`${backend}: the replay`] = async () => (await suite()).replay(scene, profile, budget);
    continue;
  }
  for (const [index, name] of scene_names().entries()) {
    tests[`${backend}: ${name}`] = async () => (await suite()).scene(index);
  }
  tests[`${backend}: random cases`] = async () => randomCases(backend, await suite());
  if (backend === "skia") {
    tests["skia: the same bytes as natively"] = async () => sameBytesAsNative(await suite());
  }
}
await runTests(tests);
