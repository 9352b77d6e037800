// @ts-check
// A page's side of a browser run: `import { finish } from "/harness/page.js"`. Workers can use it too.

/** Reports go out one at a time, so that they arrive in order. */
let queue = Promise.resolve();

/** @type {(endpoint: string, body: BodyInit) => Promise<void>} */
function post(endpoint, body) {
  const sent = queue.then(async () => {
    const response = await fetch(`/harness/${endpoint}`, { method: "POST", body });
    if (!response.ok) throw new Error(`${endpoint}: ${await response.text()}`);
  });
  queue = sent.catch(() => {});
  return sent;
}

/** Prints a line. @param {string} line */
export const log = (line) => post("log", line);

/** Shows a line until the next one. Await it in long work, or the run times out. @param {string} line */
export const progress = (line) => post("progress", line);

/** Ends the run with a result that JSON can hold. @param {unknown} result */
export const finish = (result) => post("result", JSON.stringify(result ?? null));

/**
 * Writes a file into the site's output folder. A canvas or an ImageData becomes a PNG.
 * @param {string} name
 * @param {BodyInit | ImageData | HTMLCanvasElement | OffscreenCanvas} content
 */
export async function save(name, content) {
  await post(`file/${name.split("/").map(encodeURIComponent).join("/")}`, await encode(content));
}

/** @type {(content: any) => Promise<BodyInit>} */
async function encode(content) {
  if (content instanceof ImageData) {
    const canvas = new OffscreenCanvas(content.width, content.height);
    canvas.getContext("2d")?.putImageData(content, 0, 0);
    return canvas.convertToBlob();
  }
  if (content.convertToBlob) return content.convertToBlob();
  if (content.toBlob) return new Promise((resolve) => content.toBlob(resolve));
  return content;
}

/**
 * Runs tests in turn, and finishes with the result that `cargo xtask test` expects.
 * A test fails by throwing.
 * @param {Record<string, () => unknown>} tests
 */
export async function runTests(tests) {
  const outcomes = [];
  for (const [name, test] of Object.entries(tests)) {
    await progress(name);
    try {
      await test();
      outcomes.push({ name, error: null });
    } catch (error) {
      outcomes.push({ name, error: String(error) });
    }
  }
  await finish(outcomes);
}

/** @type {(condition: unknown, message: string) => asserts condition} */
export function assert(condition, message) {
  if (!condition) throw new Error(message);
}
