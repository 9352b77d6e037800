// Chart.js: a scatter chart of 5,000 gliding points.

import { Chart, registerables } from "chart.js";

import { newCanvas } from "../../assets.js";
import { COLORS } from "../art.js";
import type { Simulate } from "../program.js";
import { HEIGHT, WIDTH, moving } from "./stage.js";

const POINTS = 5000;

export default async function chartjs(container: HTMLDivElement): Promise<Simulate> {
  Chart.register(...registerables);
  Chart.defaults.font.family = "Inter";
  const datasets = COLORS.map((color, look) => ({
    label: `Series ${look + 1}`,
    data: [] as { x: number; y: number }[],
    backgroundColor: `${color}80`,
    borderColor: color,
  }));
  const chart = new Chart(container.appendChild(newCanvas(WIDTH, HEIGHT)), {
    type: "scatter",
    data: { datasets },
    // Its own animations follow the clock, so the data glides instead.
    options: { responsive: false, animation: false, scales: { x: { min: 0, max: WIDTH }, y: { min: 0, max: HEIGHT } } },
  });
  return moving(POINTS, (things) => {
    datasets.forEach((dataset, look) => (dataset.data = things.filter((thing) => thing.look === look)));
    chart.update();
  });
}
