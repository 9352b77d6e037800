/** A list of numbers that keeps its memory when it is emptied. */
export class Numbers {
  data: Float64Array;
  length = 0;

  /** `room` is how many it starts with room for, or the memory to put them in. */
  constructor(room: number | Float64Array = 256) {
    this.data = typeof room === "number" ? new Float64Array(room) : room;
  }

  /** Makes room for `count` more, and returns the place of the first. Read `data` afterwards. */
  claim(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.data.length) this.grow();
    return start;
  }

  /** Apart from `claim`, so that that stays small enough to be inlined. */
  private grow(): void {
    const larger = new Float64Array(this.length * 2);
    larger.set(this.data);
    this.data = larger;
  }

  add(value: number): void {
    const at = this.claim(1);
    this.data[at] = value;
  }

  add2(first: number, second: number): void {
    const at = this.claim(2);
    this.data[at] = first;
    this.data[at + 1] = second;
  }

  add4(first: number, second: number, third: number, fourth: number): void {
    const at = this.claim(4);
    const { data } = this;
    data[at] = first;
    data[at + 1] = second;
    data[at + 2] = third;
    data[at + 3] = fourth;
  }

  /** Adds a count, and then so many of `values`. */
  addCounted(values: ArrayLike<number>, count = values.length): void {
    const at = this.claim(count + 1);
    const { data } = this;
    data[at] = count;
    for (let index = 0; index < count; index++) data[at + 1 + index] = values[index];
  }

  view(): Float64Array {
    return this.data.subarray(0, this.length);
  }
}
