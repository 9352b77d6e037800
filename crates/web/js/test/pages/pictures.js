// An `<img>` is drawn at the size, and with the picture, that it had at the call.

import { assert } from "/harness/page.js";
import { imageOf, plain, solid } from "./common.js";
import { Twins, bothWays } from "./twins.js";

async function loaded(properties, image = new Image()) {
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error("the image did not load")));
    Object.assign(image, properties);
  });
  return image;
}

function quartered() {
  const context = plain(solid("red", 32));
  context.fillStyle = "blue";
  context.fillRect(16, 16, 16, 16);
  return context.canvas.toDataURL();
}

function svg(attributes, animation = "") {
  const text = `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>
    <rect x="-400" y="-400" width="999" height="999" fill="red"/>
    <rect x="50%" y="50%" width="50%" height="50%" fill="blue">${animation}</rect></svg>`;
  return { src: URL.createObjectURL(new Blob([text], { type: "image/svg+xml" })) };
}

const IMAGES = {
  "an image with a 2x srcset": () => ({ srcset: `${quartered()} 2x` }),
  "an image with a srcset by width": () => ({ sizes: "8px", srcset: `${quartered()} 32w` }),
  "an SVG from a blob": () => svg(`width="32" height="24"`),
  "an SVG with only a viewBox": () => svg(`viewBox="0 0 10 10"`),
  "an SVG with only a wide viewBox": () => svg(`viewBox="0 0 40 10"`),
  "an SVG with a width and a viewBox": () => svg(`width="40" viewBox="0 0 10 5"`),
  "an SVG with only a width": () => svg(`width="40"`),
  "an SVG with only a large width": () => svg(`width="400"`),
  "an SVG with only a large height": () => svg(`height="200"`),
  "an SVG in millimetres": () => svg(`width="10mm" height="7mm" viewBox="0 0 10 7"`),
  "an SVG in percent": () => svg(`width="50%" height="50%"`),
  "an SVG in percent, with a viewBox": () => svg(`width="100%" height="100%" viewBox="0 0 10 10"`),
};
const FORMS = {
  "at a point": (context, image, x) => context.drawImage(image, x, 4),
  "at a point, enlarged": (context, image, x) => {
    context.scale(2, 2);
    context.drawImage(image, x, 4);
    context.resetTransform();
  },
  "with a size": (context, image, x) => context.drawImage(image, x, 4, 64, 32),
  "in part": (context, image, x) => context.drawImage(image, 4, 4, 16, 16, x, 4, 32, 32),
};
const sizes = Object.entries(IMAGES).flatMap(([what, properties]) =>
  Object.entries(FORMS).map(([how, draw]) => [
    `${what} is drawn ${how}`,
    async (options) => {
      const [twins, image] = [await Twins.of(options), await loaded(properties())];
      await twins.frames(`${what} ${how}`, (context, frame) => draw(context, image, 4 + frame));
    },
  ]),
);

const WRITES = {
  setAttribute: (image, src) => image.setAttribute("src", src),
  setAttributeNS: (image, src) => image.setAttributeNS(null, "src", src),
  removeAttribute: (image) => image.removeAttribute("src"),
  removeAttributeNS: (image) => image.removeAttributeNS(null, "src"),
  toggleAttribute: (image) => image.toggleAttribute("src"),
  removeAttributeNode: (image) => image.removeAttributeNode(image.getAttributeNode("src")),
  setAttributeNode: (image, value) =>
    image.setAttributeNode(Object.assign(document.createAttribute("src"), { value })),
};
const writes = Object.entries(WRITES).map(([name, write]) => [
  `a draw keeps its picture through ${name} of its src`,
  async (options) => {
    const twins = await Twins.of(options);
    const [image, blue] = [await imageOf(solid("red")), await imageOf(solid("blue"))];
    const draw = (context, frame) => context.drawImage(image, frame, 0, 32, 32);
    await twins.frames("before", draw);
    twins.each((context) => context.drawImage(image, 50, 0, 32, 32));
    write(image, blue.src);
    await twins.compare(name);
    await loaded({ src: blue.src }, image);
    await twins.frames("after", draw);
    twins.assertPlanned();
  },
]);

const RESIZES = {
  setAttributeNS: (canvas) => canvas.setAttributeNS(null, "width", "120"),
  "setAttributeNS to the same size": (canvas) => canvas.setAttributeNS(null, "width", "128"),
  removeAttributeNS: (canvas) => canvas.removeAttributeNS(null, "height"),
};
const resizes = Object.entries(RESIZES).map(([name, resize]) => [
  `a resize by ${name} resets the pixels and the state`,
  async (options) => {
    const twins = await Twins.of(options);
    await twins.frames(name, (context, frame) => {
      context.canvas.height = 96;
      Object.assign(context, { fillStyle: "red" }).translate(20, 0);
      context.fillRect(0, 40, 9, 9);
      resize(context.canvas);
      context.fillRect(frame, 0, 9, 9);
      return context.fillStyle;
    });
  },
]);

/** Firefox's own context draws one frame of a moving image, for ever. */
const IS_FROZEN = navigator.userAgent.includes("Firefox/");
const assertMoving = (twins) =>
  IS_FROZEN ? twins.assertPlanned() : twins.assertPassed("a stream or an animation");
const pause = (milliseconds = 20) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs `test` with a window whose images come from `streamer.js`, and a way to send that a frame. */
async function withCamera(test) {
  const src = "window.html?camera";
  const registration = await navigator.serviceWorker.register("streamer.js", { scope: src });
  const iframe = Object.assign(document.createElement("iframe"), { src });
  async function show(color) {
    const blob = await new Promise((resolve) => solid(color).toBlob(resolve, "image/jpeg"));
    const { port1, port2 } = new MessageChannel();
    registration.active.postMessage(new Uint8Array(await blob.arrayBuffer()), [port2]);
    port1.start();
    await new Promise((resolve) => port1.addEventListener("message", resolve));
  }
  try {
    while (registration.active?.state !== "activated") await pause();
    await new Promise((resolve) => document.body.appendChild(iframe).addEventListener("load", resolve));
    await show("red");
    await test((address) => loaded({ src: address }, new iframe.contentWindow.Image()), show);
  } finally {
    iframe.remove();
    await registration.unregister();
  }
}

export const pictures = bothWays({
  ...Object.fromEntries([...sizes, ...writes, ...resizes]),

  "a Motion JPEG image goes on moving": (options) =>
    withCamera(async (load, show) => {
      const [twins, image] = [await Twins.of(options), await load("/camera")];
      const seen = new Set();
      for (let count = 0; IS_FROZEN ? count < 6 : seen.size < 3; count++) {
        assert(count < 200, "it does not move on a plain context");
        seen.add(await twins.frames("camera", (context) => context.drawImage(image, 0, 0, 32, 32), 1));
        await show(["red", "blue", "lime"][seen.size % 3]);
        await pause();
      }
      assertMoving(twins);
      twins.ours.markStatic(image);
      await twins.frames("static", (context, frame) => context.drawImage(image, 40 + frame, 0, 32, 32), 1);
      twins.assertPlanned();
    }),

  async "an animated SVG moves while the page shows it, and is planned while it is hidden"(options) {
    const animation = `<set attributeName="fill" to="lime" begin="0.4s"/>`;
    const [twins, image] = [await Twins.of(options), await loaded(svg(`width="32" height="32"`, animation))];
    const draw = (context) => context.drawImage(image, 0, 0, 32, 32);
    document.body.prepend(image);
    try {
      for (let count = 0; count < 8; count++) {
        await twins.frames("animated", draw, 1);
        await pause(100);
      }
      assertMoving(twins);
      image.hidden = true;
      await twins.frames("hidden", draw, 1);
      twins.assertPlanned();
    } finally {
      image.remove();
    }
  },

  async "an SVG of a whole size, and a srcset of 1x, are planned when drawn at a point"(options) {
    for (const properties of [
      svg(`width="33" height="21" viewBox="0 0 5 5"`),
      { srcset: `${quartered()} 1x` },
    ]) {
      const [twins, image] = [await Twins.of(options), await loaded(properties)];
      await twins.frames("whole", (context, frame) => context.drawImage(image, frame, 0));
      twins.assertPlanned();
    }
  },

  "a still image whose address does not say so is planned": (options) =>
    withCamera(async (load) => {
      const [twins, image] = [await Twins.of(options), await load("/still")];
      await twins.frames("still", (context, frame) => context.drawImage(image, frame, 0, 32, 32));
      twins.assertPlanned();
    }),
});
