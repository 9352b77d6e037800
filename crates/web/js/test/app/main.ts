import { wrap } from "prebake";

const wrapped = await wrap(document.createElement("canvas"), { snap: 1, strategy: "auto" });
const ctx: CanvasRenderingContext2D = wrapped;
ctx.fillStyle = "teal";
ctx.fillRect(0, 0, 10, 10);
parent.postMessage({ planned: wrapped.stats.direct, pixel: [...ctx.getImageData(5, 5, 1, 1).data] });
