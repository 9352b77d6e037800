// The check that `benches/common/src/judge.rs` makes of a rival, for scenes that need no wasm. It is
// coarse because the drop-in and the rivals snap by up to a pixel.

const BLOCK = 8;
/** Over the blocks with ink. */
const REDUCED_MEAN = 5;
/** Moving an edge by a pixel changes a block by 32. */
const REDUCED_LARGEST = 80;
/** The least share of blocks with ink, below which the program drew nothing to compare. */
const LEAST_INK = 0.01;

/** Errors are in levels of 255, after a box reduction. */
export interface Check {
  reduced_mean?: number;
  reduced_largest?: number;
  faults: string[];
}

export function compare(picture: ImageData, expected: ImageData): Check {
  if (picture.width !== expected.width || picture.height !== expected.height) {
    return { faults: [`it is ${picture.width} by ${picture.height}, not ${expected.width} by ${expected.height}`] };
  }
  const [blocks, expectedBlocks] = [reduce(picture), reduce(expected)];
  const background = commonest(expectedBlocks);
  let [inked, sum, largest] = [0, 0, 0];
  for (const [index, block] of blocks.entries()) {
    const other = expectedBlocks[index]!;
    // Empty blocks would hide any error in a mean over the frame.
    if (block === background && other === background) continue;
    inked++;
    for (let shift = 0; shift < 32; shift += 8) {
      const error = Math.abs(((block >>> shift) & 255) - ((other >>> shift) & 255));
      sum += error;
      largest = Math.max(largest, error);
    }
  }
  const mean = sum / 4 / Math.max(inked, 1);
  const faults: string[] = [];
  if (inked < LEAST_INK * blocks.length) faults.push("it is all but blank");
  if (mean > REDUCED_MEAN) faults.push(`the mean error after reduction is ${mean.toFixed(2)}, above ${REDUCED_MEAN}`);
  if (largest > REDUCED_LARGEST) faults.push(`the largest error after reduction is ${largest}, above ${REDUCED_LARGEST}`);
  return { reduced_mean: mean, reduced_largest: largest, faults };
}

/** The mean premultiplied colour of each whole block, a byte to a channel. */
function reduce({ data, width, height }: ImageData): Uint32Array {
  const [columns, rows] = [Math.floor(width / BLOCK), Math.floor(height / BLOCK)];
  const sums = new Float32Array(columns * rows * 4);
  for (let y = 0; y < rows * BLOCK; y++) {
    for (let x = 0; x < columns * BLOCK; x++) {
      const from = (y * width + x) * 4;
      const to = (Math.floor(y / BLOCK) * columns + Math.floor(x / BLOCK)) * 4;
      const alpha = data[from + 3]!;
      for (let channel = 0; channel < 3; channel++) sums[to + channel]! += (data[from + channel]! * alpha) / 255;
      sums[to + 3]! += alpha;
    }
  }
  return new Uint32Array(Uint8ClampedArray.from(sums, (sum) => sum / BLOCK ** 2).buffer);
}

function commonest(blocks: Uint32Array): number {
  const counts = new Map<number, number>();
  for (const block of blocks) counts.set(block, (counts.get(block) ?? 0) + 1);
  return [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most))[0];
}
