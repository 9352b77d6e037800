// Pictures: drawing them, and reading and writing the canvas's own pixels.

import { Code, Flag, ImageAt } from "../../wasm/layout.js";
import { Blend } from "../record/state.js";
import { SESSION, type Session } from "../session.js";
import { hasItsSize } from "../watch/images.js";
import { Kind, type Source, beforeRead } from "../watch/source.js";
import { admit, decline } from "./admit.js";
import { forward } from "./forward.js";

const { abs, min, max } = Math;
/** How far a filter that enlarges an image reads, in texels. */
const FILTER_REACH = 2;
/** An SVG image is priced as a path of this many segments more, which is a guess. */
const VECTOR_SEGMENTS = 40;
/** Browsers take 1 to 4 microseconds longer over a canvas than over a bitmap, as over this many segments. */
const CANVAS_SEGMENTS = 4;

/** An SVG with no size of its own reports the default, 300 by 150, and takes that of each canvas. */
function dependsOnCanvas({ isVector, width, height }: Source, form: number): boolean {
  if (!isVector) return false;
  return form === 5
    ? width === 300 && height === 150
    : (width === 300 && height <= 150) || (height === 150 && width <= 300);
}

function pass(session: Session, cause: string, given: IArguments): void {
  beforeRead(given[0]);
  session.pass(cause, "drawImage", given);
}

export class Images {
  declare [SESSION]: Session;

  drawImage(
    picture: CanvasImageSource,
    p: number,
    q: number,
    r: number,
    s: number,
    t: number,
    u: number,
    v: number,
    w: number,
  ): void {
    const session = this[SESSION];
    if (session.isAside()) return forward(session, "drawImage", arguments);
    const { state, tape, sources } = session;
    const form = arguments.length;
    session.beforeDraw();
    const source = form === 3 || form === 5 || form === 9 ? sources.find(picture, session.ticket) : undefined;
    if (!source) return pass(session, "image that is unusual or not ready", arguments);
    if (source === session.own) return pass(session, "canvas drawn on itself", arguments);
    if (dependsOnCanvas(source, form)) return pass(session, "SVG with no size of its own", arguments);
    if (form === 3 && !(source.hasItsSize ??= hasItsSize(picture as HTMLImageElement, source)))
      return pass(session, "image that is not of the size that it reports", arguments);

    const isPart = form === 9;
    const x = +(isPart ? t : p);
    const y = +(isPart ? u : q);
    const width = isPart ? +v : form === 5 ? +r : source.width;
    const height = isPart ? +w : form === 5 ? +s : source.height;
    const left = isPart ? +p : 0;
    const top = isPart ? +q : 0;
    const across = isPart ? +r : source.width;
    const down = isPart ? +s : source.height;
    if (!(min(width, height, across, down) > 0 && abs(left) + abs(top) + across + down < 1e6)) {
      if (width * height === 0 && state.blend < Blend.FirstUnbounded) return;
      return pass(session, "empty or reversed rectangle", arguments);
    }
    let flags = admit(session, 0, x, y, width + height);
    if (flags < 0) return decline(session, flags, "drawImage", arguments);
    if (flags === 0) {
      // Most of a large map is off the canvas, and need not even be written down.
      const deviceX = state.a * x + state.c * y + state.e;
      const deviceY = state.b * x + state.d * y + state.f;
      const reach = (width + height) * state.stretch + 2;
      if (min(deviceX, deviceY, session.width - deviceX, session.height - deviceY) < -reach) {
        return session.ledger.cull();
      }
    }
    const isCropped = left !== 0 || top !== 0 || across !== source.width || down !== source.height;
    // The texels of an element with a `srcset` are not those of its size.
    const isWhole = !isCropped && !(isPart && source.kind === Kind.Element);
    if (source.cause !== undefined) {
      if (!(flags & Flag.Unbounded)) session.ledger.pass(source.cause);
      flags |= Flag.Unkeyed;
    } else if (isWhole && source.readAt !== source.id) {
      sources.inspector.trim(source.copy ?? picture, source);
    }

    // Looking at the source may have ended the tape that it was found for.
    source.use(session.ticket);
    tape.begin(Code.Image, flags, state, x, y);
    const at = tape.claimGeometry(ImageAt.End);
    const { data } = tape;
    data[at + ImageAt.Object] = tape.keep(source.copy ?? picture);
    data[at + ImageAt.Id] = source.id;
    data[at + ImageAt.Width] = width;
    data[at + ImageAt.Height] = height;
    data[at + ImageAt.SourceX] = left;
    data[at + ImageAt.SourceY] = top;
    data[at + ImageAt.SourceWidth] = across;
    data[at + ImageAt.SourceHeight] = down;
    data[at + ImageAt.Form] = form;
    data[at + ImageAt.Sampling] = state.sampling;
    data[at + ImageAt.Cropped] = isCropped ? 1 : 0;
    data[at + ImageAt.Segments] = source.isVector
      ? VECTOR_SEGMENTS
      : source.kind === Kind.Canvas
        ? CANVAS_SEGMENTS
        : 0;
    const ink = isWhole && source.cause === undefined ? source.ink : undefined;
    // Chromium cuts a part of an SVG at the next whole unit.
    const spill = isCropped && source.isVector ? 1 : 0;
    data[at + ImageAt.Left] = ink ? (max(ink[0] - FILTER_REACH, 0) * width) / across : -spill;
    data[at + ImageAt.Top] = ink ? (max(ink[1] - FILTER_REACH, 0) * height) / down : -spill;
    data[at + ImageAt.Right] = ink ? (min(ink[2] + FILTER_REACH, across) * width) / across : width + spill;
    data[at + ImageAt.Bottom] = ink ? (min(ink[3] + FILTER_REACH, down) * height) / down : height + spill;
    tape.end(flags, state, session.ticket);
    if (source.urgent > 0) {
      source.urgent--;
      session.flush();
    }
  }

  getImageData(...given: unknown[]): unknown {
    const session = this[SESSION];
    session.flush();
    session.reads++;
    return Reflect.apply(session.realm.native.getImageData, this, given);
  }

  putImageData(...given: unknown[]): void {
    const session = this[SESSION];
    if (session.isAside()) forward(session, "putImageData", given);
    else session.pass("putImageData", "putImageData", given);
  }
}
