addEventListener("message", async ({ data: { canvas, broken } }) => {
  let warnings = 0;
  console.warn = () => warnings++;
  if (broken) globalThis.fetch = () => Promise.reject(new Error("no network"));
  const { wrap } = await import("/prebake/index.js");
  await wrap(new OffscreenCanvas(1, 1));
  const context = await wrap(canvas, { strategy: "bake" });
  context.fillText("worker", 40, 40);
  context.fillStyle = "red";
  context.fillRect(0, 0, 8, 8);
  const { copied } = context.stats;
  const reader = new OffscreenCanvas(8, 8).getContext("2d");
  reader.drawImage(await createImageBitmap(await canvas.convertToBlob()), 0, 0);
  postMessage({ copied, warnings, pixel: reader.getImageData(4, 4, 1, 1).data.join() }, {});
});
