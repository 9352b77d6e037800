// Keywords that only the TypeScript knows. Those that the wasm knows too are in its layout.

export const QUALITIES = ["low", "medium", "high"] as const;

/** The code of `word`, or -1. */
export function codeOf(words: readonly string[], word: string): number {
  return words.indexOf(word);
}

/** The record with these keys that starts at `at`. Those past the end are 0. */
export function named<Key extends string>(
  keys: readonly Key[],
  numbers: Float64Array,
  at: number,
): Record<Key, number> {
  const record = {} as Record<Key, number>;
  keys.forEach((key, index) => (record[key] = numbers[at + index] ?? 0));
  return record;
}
