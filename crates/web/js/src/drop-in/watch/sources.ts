// Which pictures one canvas can plan, and how far.

import { ownContext } from "../../spare.js";
import type { Settings } from "../settings.js";
import { type Canvas, canvasSource, findContext } from "./canvases.js";
import {
  added,
  bitmapSource,
  catchUp,
  elementSource,
  mayAnimate,
  mayBeStream,
  mayBeVector,
} from "./images.js";
import { Inspector } from "./inspector.js";
import { Kind, Sight, Source, sources } from "./source.js";
import type { Ticket } from "./watch.js";

export const UNWATCHED = "source that cannot be watched";
const MOVING = "image that may be a stream or an animation";
const RESTLESS = "source that changes in most frames";
/** A source is restless once it has changed before this many uses, less those that it has not. */
const RESTLESS_FROM = 4;
const LONGEST_SIDE = 16384;

export class Sources {
  readonly inspector = new Inspector();
  private readonly declared = new WeakSet<object>();

  constructor(private readonly settings: () => Settings) {}

  /** What is known of `picture`, for a draw on the tape of `ticket`; or nothing, if it is unusual or unusable. */
  find(picture: CanvasImageSource, ticket: Ticket): Source | undefined {
    const source = sources.get(picture) ?? admit(picture);
    // A write would have made that tape's draws, and so ended it.
    if (!source || source.ticket === ticket) return source;
    source.session?.flush();
    source.session?.aside?.watch();
    if (source.kind === Kind.Element) catchUp();
    const [width, height] = source.copy ? [source.width, source.height] : sizeOf(picture, source.kind);
    if (!(width > 0 && height > 0 && Math.max(width, height) <= LONGEST_SIDE)) return undefined;
    if (width !== source.width || height !== source.height) source.beforeWrite();
    source.width = width;
    source.height = height;

    if (source.kind >= Kind.Canvas) this.look(picture as Canvas, source);
    if (source.usedAt !== source.id) {
      if (source.kind === Kind.Element) {
        source.isVector = mayBeVector(picture as HTMLImageElement);
        source.mayBeStream = mayBeStream(picture as HTMLImageElement);
        source.hasItsSize = undefined;
      }
      if (source.readAt !== source.id) source.ink = undefined;
      source.unrest = Math.min(source.unrest + 1, RESTLESS_FROM + 1);
      [source.usedAt, source.uses] = [source.id, 0];
    } else if (source.unrest > 0) {
      source.unrest--;
    }
    if (source.kind === Kind.Canvas && source.unrest > RESTLESS_FROM) source.cause ??= RESTLESS;
    if (source.kind === Kind.Element) {
      // Either moves only between tasks, so its draws can wait.
      const mayMove = source.mayBeStream || (source.isVector && mayAnimate(picture as HTMLImageElement));
      source.cause = mayMove && !this.declared.has(picture) ? MOVING : undefined;
    }
    source.uses++;
    this.inspector.noteUse(source);
    source.use(ticket);
    return source;
  }

  markStatic(picture: object): void {
    this.declared.add(picture);
  }

  invalidate(picture: object): void {
    const source = sources.get(picture);
    source?.beforeWrite();
    if (source?.copy) [source.copy.width, source.copy] = [0, undefined];
  }

  /** Decides whether the draws of a canvas or a video can wait, and have a key. */
  private look(picture: Canvas, source: Source): void {
    const { staticCanvases, watchCanvases } = this.settings();
    const isCanvas = source.kind === Kind.Canvas;
    const isStatic = this.declared.has(picture) || (isCanvas && staticCanvases);
    if (isCanvas && watchCanvases && !source.copy) {
      if (source.sight === Sight.Pending && this.inspector.hasContext(picture, source))
        findContext(source, picture);
      if (source.sight === Sight.Overlaid && !isStatic) this.inspector.audit(picture, source);
    }
    const { sight, isTouched } = source;
    const isWatched =
      watchCanvases && (sight === Sight.Full || (sight === Sight.Overlaid && (isStatic || !isTouched)));
    if (isStatic && !isWatched) source.copy ??= copyOf(picture, source);
    else if (source.copy) this.invalidate(picture);
    const canWait = isWatched || isStatic;
    source.cause = canWait ? undefined : UNWATCHED;
    source.urgent = canWait ? 0 : Infinity;
  }
}

function admit(picture: CanvasImageSource): Source | undefined {
  switch (Object.prototype.toString.call(picture).slice(8, -1)) {
    case "HTMLImageElement":
      return elementSource(picture as HTMLImageElement);
    case "ImageBitmap":
      return bitmapSource(picture as ImageBitmap);
    case "HTMLCanvasElement":
    case "OffscreenCanvas":
      return canvasSource(picture as Canvas);
    case "HTMLVideoElement":
    case "VideoFrame":
      return added(picture, new Source(Kind.Video));
    default:
      return undefined;
  }
}

function sizeOf(picture: CanvasImageSource, kind: Kind): [number, number] {
  if (kind === Kind.Element) {
    const element = picture as HTMLImageElement;
    return element.complete ? [element.naturalWidth, element.naturalHeight] : [0, 0];
  }
  if (kind !== Kind.Video) return [(picture as Canvas).width, (picture as Canvas).height];
  if ("displayWidth" in picture) return [picture.displayWidth, picture.displayHeight];
  const video = picture as HTMLVideoElement;
  return video.readyState < 2 ? [0, 0] : [video.videoWidth, video.videoHeight];
}

function copyOf(picture: CanvasImageSource, source: Source): OffscreenCanvas {
  const copy = new OffscreenCanvas(source.width, source.height);
  // One on the GPU would take a software canvas there.
  ownContext(copy, { willReadFrequently: true }).drawImage(picture, 0, 0);
  source.beforeWrite();
  return copy;
}
