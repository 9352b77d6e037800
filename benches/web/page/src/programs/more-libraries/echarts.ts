// ECharts: a bubble chart of 1,500 gliding points.

import { init } from "echarts";

import { COLORS } from "../art.js";
import { HEIGHT, WIDTH, moving } from "../libraries/stage.js";
import type { Simulate } from "../program.js";

const POINTS = 1500;

export default async function echarts(container: HTMLDivElement): Promise<Simulate> {
  const chart = init(container, undefined, { width: WIDTH, height: HEIGHT });
  chart.setOption({
    // Its own animations follow the clock, so the data glides instead.
    animation: false,
    textStyle: { fontFamily: "Inter" },
    legend: {},
    xAxis: { min: 0, max: WIDTH },
    yAxis: { min: 0, max: HEIGHT },
    series: COLORS.map((color, look) => ({ type: "scatter", name: `Series ${look + 1}`, color, symbolSize: 8 + 2 * look })),
  });
  return moving(POINTS, (things) => {
    const dataOf = (look: number): number[][] => things.filter((thing) => thing.look === look).map(({ x, y }) => [x, y]);
    chart.setOption({ series: COLORS.map((_, look) => ({ data: dataOf(look) })) });
  });
}
