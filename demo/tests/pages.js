// The demo's other pages, and every page at the widths of a phone and a tablet.

import { assert, progress, save } from "/harness/page.js";
import { openPage, until } from "./helpers.js";

async function visit(path, width = 1200) {
  await progress(`${path} at ${width} px`);
  const page = await openPage(`/some/folder/${path}`, width, 800);
  const $ = (id) => page.contentDocument.getElementById(id);
  await until(path, () => !$("status").textContent && !page.contentDocument.querySelector("fieldset:disabled"));
  const choose = (id, value) => {
    $(id)[typeof value === "boolean" ? "checked" : "value"] = value;
    $(id).dispatchEvent(new Event("change"));
  };
  return { page, $, choose };
}

export const pages = {
  async "the board's cards are picked, dragged and moved by keyboard"() {
    const page = await openPage("/some/folder/board.html", 1200, 800);
    const [board, chosen, status] = ["board", "chosen", "status"].map((id) => page.contentDocument.getElementById(id));
    await until("the board", () => !status.textContent && chosen.textContent);
    const press = (key) => board.dispatchEvent(new page.contentWindow.KeyboardEvent("keydown", { key }));
    const changes = async (what, act) => {
      const before = board.toDataURL();
      act();
      await until(what, () => board.toDataURL() !== before);
    };
    const nothing = chosen.textContent;
    await changes("a chosen card", () => press("Enter"));
    assert(chosen.textContent !== nothing, "the chosen card is not named");
    await changes("a moved card", () => press("ArrowRight"));
    await changes("no chosen card", () => press("Escape"));

    const { left, top } = board.getBoundingClientRect();
    const point = (type, x, y) =>
      board.dispatchEvent(new page.contentWindow.PointerEvent(type, { clientX: left + x, clientY: top + y }));
    await changes("a picked card", () => point("pointerdown", 370, 55));
    assert(chosen.textContent !== nothing, "the card under the pointer is not chosen");
    await changes("a dragged card", () => point("pointermove", 160, 130));
    point("pointerup", 160, 130);
    await save("board.png", board);
    await changes("a zoom", () => page.contentDocument.getElementById("zoom-in").click());
    page.remove();
  },

  async "each of the drop-in's programs runs on both sides, and is explained"() {
    const { page, $, choose } = await visit("drop-in.html");
    const canvasOf = (side) => $(`${side}-frame`).firstChild.contentDocument.querySelector("canvas");
    const restarted = async (shown) => {
      await until("the controls", () => !$("program").matches(":disabled"));
      await until("its figures", () => $(shown).textContent || $("status").textContent);
      assert(!$("status").textContent, $("status").textContent);
    };
    for (const { value } of $("program").options) {
      await progress(value);
      choose("program", value);
      await restarted("speedup");
      assert(!("stats" in canvasOf("plain").getContext("2d")), "the plain side is planned");
      assert(canvasOf("plain").width === canvasOf("prebake").width, "the sides differ in size");
      const ratio = parseFloat($("speedup").textContent);
      assert(ratio >= 1 || $("speedup").dataset.verdict !== "faster", "a loss is shown as a gain");
      $("explain").click();
      assert(!/No frame|no draw/.test($("explanation").textContent + $("statistics").textContent), value);
    }
    choose("overlay", true);
    await restarted("prebake-time");
    assert(canvasOf("plain").toDataURL() !== canvasOf("prebake").toDataURL() && !$("speedup").textContent, "no overlay");
    await save("drop-in-overlay.png", canvasOf("prebake"));
    page.remove();
  },

  async "the Vue page has figures for each way of refreshing"() {
    const { page, $, choose } = await visit("vue/index.html");
    for (const { value } of $("policy").options) {
      choose("policy", value);
      await until(value, () => /^\d+ frames and [1-9]\d* refreshes/.test($(value).textContent));
    }
    page.remove();
  },

  async "every page fits a phone and a tablet, and leads to the others"() {
    for (const width of [360, 820]) {
      for (const path of ["index.html?scene=duel", "drop-in.html", "board.html", "vue/index.html"]) {
        const { page } = await visit(path, width);
        const { documentElement: root, links } = page.contentDocument;
        const widths = [...root.querySelectorAll(".frame, #board, #fight")].map((each) => each.offsetWidth);
        const fits = root.scrollWidth <= root.clientWidth && widths.every((each) => each === widths[0] && each > 250);
        assert(fits && widths.length > 0, `${path} is ${root.scrollWidth} px wide at ${width}, with pictures of ${widths}`);
        for (const { href } of links) assert((await fetch(href)).ok, href);
        assert(links.length === 4, `${path} has ${links.length} links`);
        page.remove();
      }
    }
  },
};
