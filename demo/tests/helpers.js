export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits for something to be true, with patience enough for a very busy machine. */
export async function until(what, look) {
  for (const start = performance.now(); performance.now() - start < 100_000; await sleep(20)) {
    const found = look();
    if (found) return found;
  }
  throw new Error(`still waiting for ${what}`);
}

export async function openPage(src, width, height) {
  const frame = Object.assign(document.createElement("iframe"), { src, width, height });
  frame.style.cssText = "display: block; border: 0";
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
  return frame;
}

export async function openDemo(query, width, height) {
  // It is served from a folder, to show that it can be hosted in one.
  const frame = await openPage(`/some/folder/index.html?${query}`, width, height);
  const $ = (id) => frame.contentDocument.getElementById(id);
  const idle = () => until("the controls", () => !$("scene").matches(":disabled"));
  await idle();
  return { frame, $, idle };
}
