// uPlot: six scrolling series of 600 samples, two of them filled.

import Plot from "uplot";

import { COLORS } from "../art.js";
import { HEIGHT, WIDTH } from "../libraries/stage.js";
import { noise } from "../motion.js";
import type { Simulate } from "../program.js";

const SAMPLES = 600;

function level(time: number, look: number): number {
  return 15 * look + 10 * Math.sin(time / (20 + look)) + 8 * noise(time, look);
}

function samplesAt(frame: number): Plot.AlignedData {
  const times = Array.from({ length: SAMPLES }, (_, index) => frame + index);
  return [times, ...COLORS.map((_, look) => times.map((time) => level(time, look)))];
}

export default async function uplot(container: HTMLDivElement): Promise<Simulate> {
  const series = COLORS.map((stroke, look) => ({ stroke, width: 2, fill: look < 2 ? `${stroke}30` : undefined }));
  const axis = { font: "12px Inter" };
  const scales = { x: { time: false }, y: { range: [-10, 100] as Plot.Range.MinMax } };
  const options = { width: WIDTH, height: HEIGHT, scales, series: [{}, ...series], axes: [axis, axis], legend: { show: false } };
  const plot = new Plot(options, samplesAt(0), container);
  return (frame) => {
    const data = samplesAt(frame);
    // By itself it would draw in a microtask.
    return () => plot.batch(() => plot.setData(data));
  };
}
