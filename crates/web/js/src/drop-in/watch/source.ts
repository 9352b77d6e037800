// What is known of each picture that has been drawn from, and of each canvas that is planned.

import type { Box } from "../record/matrix.js";
import type { Session } from "../session.js";
import { Watch } from "./watch.js";

export const enum Kind {
  Element,
  Bitmap,
  Canvas,
  /** A video or a frame of one. */
  Video,
}

/** How much is seen of the writes to a canvas. */
export const enum Sight {
  /** Its context has not been found. */
  Pending,
  /** Those that go by way of the objects. */
  Overlaid,
  /** All of them. */
  Full,
  /** Too little. */
  Blind,
}

export class Source extends Watch {
  width = 0;
  height = 0;
  /** What is drawn in its place: a copy of one that was declared static, and cannot be watched. */
  copy: OffscreenCanvas | undefined = undefined;
  isVector = false;
  mayBeStream = false;
  /** Whether a draw that gives no size has `width` and `height`, once that has been asked of an element. */
  hasItsSize: boolean | undefined = true;
  /** Why its draws have no key, if they have none. */
  cause: string | undefined = undefined;
  /** How many more of its draws are to be made at once. */
  urgent = 0;

  /** The box outside which it is transparent, if that has been read and is worth having. */
  ink: Box | undefined = undefined;
  /** Its id when it was last read, and what that found. */
  readAt = 0;
  fingerprint = 0;
  isReadable = true;
  /** The last round of audits that it was in. */
  round = 0;

  /** Its id when a tape last used it, and how many have since it changed. */
  usedAt = 0;
  uses = 0;
  /** Rises while it changes between uses, and falls while it does not. */
  unrest = 0;

  sight = Sight.Pending;
  /** Its context has been given a style or a path, and no write has been seen since. */
  isTouched = false;
  /** The page has asked that reads should not take it off the GPU. */
  keepsGpu = false;
  /** `wrap` has asked for its context, perhaps ahead of a library that wanted other attributes. */
  isWrapped = false;
  /** That of a canvas which is planned. */
  session: Session | undefined = undefined;

  constructor(readonly kind: Kind) {
    super();
  }
}

export const sources = new WeakMap<object, Source>();

/** How many canvases are being recorded. While none is, a reader need not look its picture up. */
let openFrames = 0;

/** Makes the draws that wait for `picture`, if it is a planned canvas. */
export function beforeRead(picture: unknown): void {
  if (openFrames > 0) sources.get(picture as object)?.session?.flush();
}

/** Has `end` end a frame once this task's script is over. */
export function endFrameLater(end: () => void): void {
  openFrames++;
  queueMicrotask(() => {
    try {
      end();
    } finally {
      openFrames--;
    }
  });
}

export function beforeWrite(picture: object): void {
  sources.get(picture)?.beforeWrite();
}
