// Seeded motion, as a function of the frame number.

export const TAU = 2 * Math.PI;
export const LOOKS = 6;

export interface Thing {
  x: number;
  y: number;
  /** It turns steadily, at a rate of its own. */
  angle: number;
  /** Below `LOOKS`. */
  look: number;
}

/** A number from 0 up to 1 that depends only on the two whole numbers given. */
export function noise(index: number, salt: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(salt + 1, 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** In frames. Steps are uneven as a real clock's are, so that no cache can count on a value coming round. */
export function timeAt(frame: number): number {
  return frame + 0.6 * noise(frame, 99);
}

/** Where so many things are in a frame. Each wanders up to `range` from a home of its own, within the area. */
export function wander(count: number, width: number, height: number, frame: number, range = 60): Thing[] {
  const time = timeAt(frame);
  const along = (index: number, side: number, salt: number): number => {
    const swing = Math.sin(time * (0.01 + 0.03 * noise(index, salt + 1)) + TAU * noise(index, salt + 2));
    return range + (side - 2 * range) * noise(index, salt) + range * swing;
  };
  return Array.from({ length: count }, (_, index) => ({
    x: along(index, width, 0),
    y: along(index, height, 3),
    angle: TAU * noise(index, 6) + time * (0.01 + 0.04 * noise(index, 7)) * (index % 2 ? 1 : -1),
    look: index % LOOKS,
  }));
}
