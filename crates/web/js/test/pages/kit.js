// What a random program draws with. Each side has a kit of its own, since programs change theirs.

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32">
  <circle cx="14" cy="15" r="11" fill="#c04"/><rect x="16" y="4" width="12" height="9" fill="#08f" opacity=".6"/></svg>`;

export const PICTURES = ["bitmap", "image", "svg", "sheet", "sheet", "sparse", "offscreen"];
export const PATHS = ["spelled", "built", "built"];

function paint(canvas, willReadFrequently, side, margin = 0) {
  const context = Object.assign(canvas, { width: side, height: side }).getContext("2d", { willReadFrequently });
  const shade = context.createLinearGradient(0, 0, 32, 32);
  shade.addColorStop(0, "#fc0");
  shade.addColorStop(1, "#04f8");
  context.fillStyle = shade;
  context.fillRect(margin, margin, 32, 32);
  context.clearRect(8, 8, 8, 12);
  return context;
}

async function imageAt(window, src) {
  const image = Object.assign(new window.Image(), { src });
  await image.decode();
  return image;
}

/** Returns what makes a fresh kit in `window`. */
export async function kits(window, inSoftware = false) {
  const element = () => window.document.createElement("canvas");
  const { canvas } = paint(element(), inSoftware, 32);
  const lasting = {
    bitmap: await window.createImageBitmap(canvas),
    image: await imageAt(window, canvas.toDataURL()),
    svg: await imageAt(window, `data:image/svg+xml,${encodeURIComponent(SVG)}`),
  };
  return () => {
    const contexts = {
      sheet: paint(element(), inSoftware, 32),
      sparse: paint(element(), inSoftware, 64, 14),
      offscreen: paint(new window.OffscreenCanvas(1, 1), inSoftware, 32),
    };
    const built = new window.Path2D();
    built.arc(40, 40, 14, 0, 5);
    built.lineTo(70, 60);
    return {
      ...lasting,
      ...Object.fromEntries(Object.entries(contexts).map(([name, each]) => [name, each.canvas])),
      contexts,
      built,
      spelled: new window.Path2D("M10 10 L60 20 Q50 60 30 50 Z"),
      newPath: () => new window.Path2D(),
    };
  };
}
