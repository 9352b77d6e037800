// What an application needs of lists: effects, paragraphs, picking, and a small download.

import { assert, log, save } from "/harness/page.js";
import { DrawList, createRenderer } from "prebake";
import { assertAlike, assertPixel, newCanvas, plain } from "./common.js";

const BACKENDS = location.search.includes("gpu") ? ["webgl2", "webgpu"] : ["canvas2d"];
/** The whole package with no bundler and no text, on Canvas 2D, must not grow past this many bytes gzipped. */
const LIMIT = 450_000;
const HERE = [1, 0, 0, 1, 0, 0];
const fontFile = async (name) => (await fetch(`/fonts/${name}`)).arrayBuffer();
const assertSame = (found, expected) =>
  assert(JSON.stringify(found) === JSON.stringify(expected), JSON.stringify(found));

async function warningsOf(action) {
  const [warn, warnings] = [console.warn, []];
  console.warn = (...parts) => warnings.push(parts.join(" "));
  await action().finally(() => (console.warn = warn));
  return warnings;
}

function messageOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

async function drawn(backend, list) {
  const [renderer, copy] = [await createRenderer(newCanvas(), { backend }), plain()];
  assertSame(renderer.render(list).skipped, 0);
  copy.drawImage(renderer.canvas, 0, 0);
  await save(`application-${backend}.png`, copy.canvas);
  renderer.dispose();
  return copy;
}

export const applications = {
  async "effects, spans and emoji are drawn alike on each backend"() {
    const list = new DrawList().reset("white");
    const fallbacks = await Promise.all(["emoji-colr.ttf", "emoji-bitmap.ttf"].map(fontFile));
    list.pushLayer([1, 0, 0, 1, 6, 6]).shadow("blue", 2, 0, 14);
    list.rect(0, 0, 70, 46, "#eee", 6);
    const spans = ["To ", { text: "do", weight: 800, color: "red" }, " 🍋🐝 and more"];
    list.text(spans, 4, 18, { size: 14, fallbacks, maxWidth: 62, maxLines: 2 });
    list.pop();
    list.layer(HERE, 1, () => list.rect(90, 0, 60, 40, "black")).blur(4);
    list.layer(HERE, 1, () => list.circle(104, 72, 8, "white")).glow("lime", 4);
    const expected = await drawn("cpu", list);
    assertPixel(expected, 40, 57, [0, 0, 255, 255]);
    const [grey] = expected.getImageData(89, 20, 1, 1).data;
    assert(Math.abs(grey - 140) <= 10, `the blur is ${grey} beside its edge`);
    for (const backend of BACKENDS)
      await assertAlike(`application on ${backend}`, await drawn(backend, list), expected, () => 22);
  },

  async "text is measured, and carets count in UTF-16"() {
    const renderer = await createRenderer(newCanvas(), { backend: BACKENDS[0] });
    const style = { size: 20, fallbacks: [await fontFile("emoji-colr.ttf")], maxWidth: 70 };
    const text = ["é🍋 ", { text: "lemon", size: 24 }];
    assertSame(renderer.measure(text, style).lines, [
      { start: 0, end: 3 },
      { start: 4, end: 9 },
    ]);
    for (const index of [0, 1, 3, 4, 7, 9]) {
      const { x, y, height } = renderer.caret(text, style, index);
      assertSame(renderer.indexAt(text, style, x, y + height / 2), index);
    }
    const width = (digits, features) => renderer.measure(digits, { size: 20, features }).width;
    assert(width("11") < width("88") && width("11", { tnum: true }) === width("88", { tnum: 1 }), "tnum");
    assert(/4 letters/.test(messageOf(() => width("1", { tabular: 1 }))), "a bad tag");
  },

  async "a character that no font has is named once"() {
    const [renderer, list] = [await createRenderer(newCanvas(), { backend: BACKENDS[0] }), new DrawList()];
    list.text("tea 茶", 0, 20, { size: 14 });
    const warnings = await warningsOf(async () => [0, 1].map(() => renderer.render(list)));
    assert(warnings.length === 1 && warnings[0].includes("茶"), `${warnings}`);
    assertSame([...renderer.missingCharacters], ["茶"]);
  },

  async "picking finds tags, and an unbalanced list is refused"() {
    const renderer = await createRenderer(newCanvas(), { backend: BACKENDS[0], pixelRatio: 2 });
    const list = new DrawList();
    list.pushGroup([2, 0, 0, 2, 10, 0]).tag("panel");
    list.rect(0, 0, 20, 20, "grey");
    list.pushClipRect(0, 0, 10, 20);
    list.circle(10, 10, 6, "red").tag("<knob>");
    list.pop();
    assert(/never popped/.test(messageOf(() => renderer.render(list))), "it was drawn");
    list.pop();
    assertSame(renderer.pick(list, 26, 20), ["<knob>", "panel"]);
    assertSame(renderer.pick(list, 34, 20), ["panel"]);
    assertSame(renderer.pick(list, 0, 0), []);
    assertSame(renderer.pick(list, 0, 0, 12, 5), ["panel"]);
  },

  async "with text: false, text is skipped with one warning, and the download is small"() {
    const list = new DrawList().reset("teal");
    list.text("Ada", 4, 16, { size: 14, font: await fontFile("TestSerif-Italic.otf") });
    for (const backend of ["cpu", ...BACKENDS]) {
      const renderer = await createRenderer(newCanvas(), { backend, text: false });
      const warnings = await warningsOf(async () =>
        [0, 1].map(() => assertSame(renderer.render(list).skipped, 1)),
      );
      assert(warnings.length === 1 && warnings[0].includes("text: false"), `${warnings}`);
      assert(/text: false/.test(messageOf(() => renderer.measure("a", { size: 9 }))), "it measured");
      renderer.dispose();
    }

    // A frame of its own has fetched nothing yet.
    const frame = document.body.appendChild(document.createElement("iframe"));
    const { createRenderer: create } = await frame.contentWindow.eval(
      `import("${location.origin}/prebake/index.js")`,
    );
    await create(newCanvas(), { backend: "canvas2d", text: false });
    const urls = frame.contentWindow.performance.getEntriesByType("resource").map(({ name }) => name);
    frame.remove();
    let size = 0;
    for (const url of urls) {
      const packed = (await fetch(url)).body.pipeThrough(new CompressionStream("gzip"));
      size += (await new Response(packed).arrayBuffer()).byteLength;
    }
    await log(`lists with no text: ${size} bytes gzipped, of ${LIMIT} allowed`);
    assert(size > LIMIT / 2 && size <= LIMIT, `${urls.join(", ")} are ${size} bytes gzipped`);
  },
};
