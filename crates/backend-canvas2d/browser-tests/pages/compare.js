// Holds a Canvas 2D picture to the skia backend's. Both are premultiplied RGBA.
import { assert, save } from "/harness/page.js";

export const WIDTH = 200;
export const HEIGHT = 140;

// 3 levels, and 1.5 for a translucent draw, rounded down.
const ROUNDING = 4;
// Browsers antialias their own way.
const EDGE = 16;
const MEAN = 2;

// How far a value may lie outside the range that `expected` has within `radius` pixels of it.
const BOUNDS = {
  exact: { radius: 0, slack: () => 0 },
  rounded: { radius: 0, slack: () => ROUNDING },
  edged: { radius: 1, slack: (range) => (range > EDGE ? ROUNDING + EDGE : ROUNDING) },
};

export function difference(scene, actual, expected) {
  const { radius, slack } = BOUNDS[scene.split(" ")[0]];
  if (actual.length !== expected.length) return `it has ${actual.length} bytes`;
  let [sum, wrong, worst] = [0, 0, { excess: 0 }];
  for (let i = 0; i < actual.length; i++) {
    if (actual[i] === expected[i]) continue;
    sum += Math.abs(actual[i] - expected[i]);
    const [x, y, channel] = [(i >> 2) % WIDTH, Math.floor(i / 4 / WIDTH), i & 3];
    let [low, high] = [255, 0];
    for (let v = Math.max(y - radius, 0); v <= Math.min(y + radius, HEIGHT - 1); v++) {
      for (let u = Math.max(x - radius, 0); u <= Math.min(x + radius, WIDTH - 1); u++) {
        const near = expected[(v * WIDTH + u) * 4 + channel];
        [low, high] = [Math.min(low, near), Math.max(high, near)];
      }
    }
    const excess = Math.max(low - actual[i], actual[i] - high) - slack(high - low);
    if (excess > 0) wrong++;
    if (excess > worst.excess) worst = { excess, x, y, channel, value: actual[i], low, high };
  }
  if (wrong) return `${wrong} values are wrong, the worst being ${JSON.stringify(worst)}`;
  return sum / actual.length > MEAN ? `the mean error is ${sum / actual.length}` : null;
}

export function assertSame(scene, actual, expected) {
  assert(expected.some((value) => value > 0), "the expected picture is empty");
  const problem = difference(scene, actual, expected);
  assert(!problem, problem);
}

// Saves pictures side by side, over white.
export function saveRow(name, pictures) {
  const row = new ImageData(WIDTH * pictures.length, HEIGHT);
  pictures.forEach((picture, column) => {
    for (let i = 0; i < picture.length; i += 4) {
      const at = (Math.floor(i / 4 / WIDTH) * row.width + column * WIDTH + ((i / 4) % WIDTH)) * 4;
      for (let c = 0; c < 4; c++) row.data[at + c] = picture[i + c] + 255 - picture[i + 3];
    }
  });
  return save(`${name}.png`, row);
}
