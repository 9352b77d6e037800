// p5: 1,500 turning, outlined darts.

import type P5 from "p5";

import { COLORS } from "../art.js";
import type { Thing } from "../motion.js";
import type { Simulate } from "../program.js";
import { HEIGHT, WIDTH, moving } from "./stage.js";

const DARTS = 1500;

/** As it loads, p5 asks a CDN for its messages in the user's language, unless it finds them stored. */
async function loadOffline(): Promise<typeof P5> {
  const manifest = await fetch(new URL("../package.json", import.meta.resolve("p5")));
  const { version } = (await manifest.json()) as { version: string };
  localStorage.setItem(`${navigator.language}-${version}`, "{}");
  return (await import("p5")).default;
}

export default async function p5(container: HTMLDivElement): Promise<Simulate> {
  const Sketch = await loadOffline();
  let darts: Thing[] = [];
  const sketch = await new Promise<P5>((resolve) => {
    void new Sketch((p: P5) => {
      p.setup = () => {
        p.createCanvas(WIDTH, HEIGHT);
        // Its loop skips frames by the clock.
        p.noLoop();
      };
      p.draw = () => {
        p.background(24, 26, 40);
        p.stroke(255);
        for (const { x, y, angle, look } of darts) {
          p.push();
          p.translate(x, y);
          p.rotate(angle);
          p.fill(COLORS[look]!);
          p.beginShape();
          p.vertex(10, 0);
          p.vertex(-7, 6);
          p.vertex(-3, 0);
          p.vertex(-7, -6);
          p.endShape(p.CLOSE);
          p.pop();
        }
        // It draws once by itself, when it is ready.
        if (darts.length === 0) setTimeout(resolve, 0, p);
      };
    }, container);
  });
  return moving(DARTS, async (things) => {
    darts = things;
    await sketch.redraw();
  });
}
