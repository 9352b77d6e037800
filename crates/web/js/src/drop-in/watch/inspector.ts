// Reading sources: for their transparent margin, and to catch writes that went round the watchers.
// A read costs several draws, so each frame has an allowance of them, counted in pixels.

import { fitsSpare, readBack } from "./readback.js";
import { Kind, Sight, type Source } from "./source.js";

/** A picture that is too large for the spare is read at this size, and never trimmed. */
const REDUCED_SIDE = 256;
/** What a read costs beside its pixels. */
const PER_READ = 6000;
/** About a twentieth of a millisecond. */
const AUDITS_PER_FRAME = 12_000;
/** A GPU has to finish its work before it can be read. */
const GPU_PENALTY = 50;
/** So there a frame spends only this long on finding out whether canvases have contexts. */
const MOST_ASKING_MS = 3;
/** Trimming may read this share of the pixels that a frame's sources have, or else the least. */
const TRIM_SHARE = 1 / 6;
const LEAST_TRIMMING = 1 << 17;
/** The pixels of it that must have been drawn, counting it once a frame. */
const DRAWN_BEFORE_TRIMMING = 1 << 17;
/** A smaller picture costs its call, whatever its margin. */
const SMALLEST_TRIMMED = 48 * 48;
/** A trim must leave no more than this share, to be worth the bakes that it makes stale. */
const WORTH_TRIMMING = 0.8;

let lastRound = 0;

export class Inspector {
  /** Whether reading is cheap. */
  inSoftware = false;
  /** Whether to read whatever it costs, as for prewarming. */
  eager = false;
  private audits = AUDITS_PER_FRAME;
  private trims = LEAST_TRIMMING;
  private used = 0;
  private askingMs = 0;
  private round = ++lastRound;
  private isRoundOver = true;

  noteUse({ width, height }: Source): void {
    this.used += fitsSpare(width, height) ? width * height : 0;
  }

  endFrame(): void {
    this.audits = Math.min(this.audits, 0) + AUDITS_PER_FRAME;
    this.trims = Math.min(this.trims, 0) + Math.max(this.used * TRIM_SHARE, LEAST_TRIMMING);
    if (this.isRoundOver) this.round = ++lastRound;
    [this.used, this.askingMs, this.isRoundOver] = [0, 0, true];
  }

  /** Whether a canvas has pixels, and so a context. A blank one is asked ever more seldom. */
  hasContext(picture: CanvasImageSource, source: Source): boolean {
    if (this.askingMs > MOST_ASKING_MS && !this.inSoftware && !this.eager) return false;
    const tries = ++source.round;
    if ((tries & (tries - 1)) !== 0 && tries % 64 !== 0) return false;
    const start = performance.now();
    const isBlank = this.read(picture, source);
    this.askingMs += performance.now() - start;
    if (!isBlank) source.round = this.round;
    return !isBlank;
  }

  /** Compares a canvas with what it held when last read, if its turn has come. */
  audit(picture: CanvasImageSource, source: Source): void {
    if (source.round >= this.round || !source.isReadable) return;
    if (this.audits <= 0) return void (this.isRoundOver = false);
    this.audits -= (source.width * source.height + PER_READ) * (this.inSoftware ? 1 : GPU_PENALTY);
    source.round = this.round;
    const { fingerprint, readAt, id } = source;
    // With nothing to compare, what was baked since the last write cannot be vouched for.
    if (readAt !== id && source.usedAt === id) source.beforeWrite();
    this.read(picture, source);
    if (readAt === id && source.fingerprint !== fingerprint) {
      source.beforeWrite();
      source.sight = Sight.Blind;
    }
  }

  /** Finds the margin of a picture that is drawn whole, once it has stayed the same for a while. */
  trim(picture: CanvasImageSource, source: Source): void {
    const pixels = source.width * source.height;
    if (!this.inSoftware || !source.isReadable || source.isVector || source.sight === Sight.Overlaid) return;
    if (pixels < SMALLEST_TRIMMED || !fitsSpare(source.width, source.height)) return;
    if (!this.eager && (source.uses < 2 || source.uses * pixels < DRAWN_BEFORE_TRIMMING || this.trims <= 0))
      return;
    this.trims -= pixels + PER_READ;
    this.read(picture, source);
  }

  /** Says whether it may be blank. */
  private read(picture: CanvasImageSource, source: Source): boolean {
    const { width, height } = source;
    const isWhole = fitsSpare(width, height);
    const [across, down] = isWhole ? [width, height] : [REDUCED_SIDE, REDUCED_SIDE];
    const pixels = readBack(across, down, (context) => context.drawImage(picture, 0, 0, across, down));
    const isKnown = source.readAt === source.id;
    source.readAt = source.id;
    if (!pixels || pixels === "tainted") {
      [source.isReadable, source.ink] = [false, undefined];
      return !pixels;
    }
    if (source.sight !== Sight.Full && source.kind === Kind.Canvas) source.fingerprint = pixels.fingerprint;
    if (isKnown && source.sight === Sight.Overlaid) return false;
    const { ink } = pixels;
    const isWorth =
      ink && isWhole && (ink[2] - ink[0]) * (ink[3] - ink[1]) <= width * height * WORTH_TRIMMING;
    source.ink = isWorth && width * height >= SMALLEST_TRIMMED ? ink : undefined;
    return !ink;
  }
}
