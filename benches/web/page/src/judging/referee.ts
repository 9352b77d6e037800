// What each scene's pictures are checked against.

import type { Inspection } from "../lanes/contender.js";
import { Lane } from "../lanes/lane.js";
import { Run } from "../timing/run.js";
import { type Check, compare } from "./coarse.js";

export interface Referee {
  /** The verdict on a picture of `frame`. */
  check(frame: number, inspection: Inspection): Check;
  close(): void;
}

/** For a simulated scene: the same frame from `skia/direct`. */
export async function againstSkia(scene: string): Promise<Referee> {
  const { default: init, Judge } = await import("bench-wasm");
  await init();
  const judge = new Judge(scene);
  return {
    check(frame, { picture, ours }) {
      const bytes = new Uint8Array(picture.data.buffer);
      const json = ours ? judge.ours(frame, ours.backend, bytes, ours.direct) : judge.peer(frame, bytes);
      return JSON.parse(json) as Check;
    },
    close: () => judge.free(),
  };
}

/** For a program: its own plain picture. All of `runs` have ended on the same frame. */
export async function againstPlain(scene: string, runs: Run[]): Promise<Referee> {
  const frames = runs[0]!.drawn;
  const measured = runs.find((run) => run.renderer === "plain-canvas");
  const plain = measured ?? new Run("plain-canvas", await Lane.open("plain-canvas", scene));
  // A picture may hold traces of all the frames before it.
  while (plain.drawn < frames) await plain.step(false);
  const expected = (await plain.lane.contender.inspect(frames - 1)).picture;
  if (!measured) plain.lane.close();
  return { check: (_, { picture }) => compare(picture, expected), close() {} };
}
