// A draw is made some time after its call, and must show its source as it was then.

export interface Source {
  /** What is drawn: an `<img>` itself, or a copy of anything else. */
  picture: HTMLImageElement | ImageBitmap | OffscreenCanvas;
  width: number;
  height: number;
  /** The engine's number for it at each smoothing quality. */
  ids: (number | undefined)[];
  /** It is dropped if it has not been drawn again by this frame. */
  expiry: number;
  /** The frame that last drew it. */
  drawn: number;
  isBitmap: boolean;
  watch: Watch | undefined;
  version: number;
}

interface Watch {
  version: number;
}

interface Owner {
  flush(): void;
  setImage(id: number, picture: unknown, width: number, height: number, quality: number): void;
}

/** Sessions with draws that have yet to be made. */
export const unflushed = new Set<{ flush(): void }>();
/** The session of each wrapped canvas. */
export const wrapped = new WeakMap<object, { flush(): void }>();
const watches = new WeakMap<HTMLImageElement, Watch>();

/** A program may make a bitmap for each frame, so the copy of one that is drawn once soon goes. */
const TRIAL_FRAMES = 2;
const IDLE_FRAMES = 1800;
const LONGEST_SIDE = 16384;

export const CHANGING = "canvas or video source";

export class Sources {
  private readonly known = new Map<object, Source>();
  private readonly declared = new WeakSet<object>();
  private readonly seen = new WeakSet<object>();
  private readonly freeIds: number[] = [];
  private idCount = 0;
  private frame = 0;

  constructor(
    private readonly owner: Owner,
    private readonly canvas: object,
    private readonly staticCanvases: boolean,
  ) {}

  /** The source that stands for `image`, or why it cannot be planned. */
  find(image: CanvasImageSource): Source | string {
    const source = this.known.get(image);
    if (!source) return this.admit(image);
    const stale = source.watch
      ? source.watch.version !== source.version
      : source.isBitmap && (image as ImageBitmap).width === 0;
    if (stale) {
      this.invalidate(image);
      return this.admit(image);
    }
    if (source.drawn !== this.frame) source.expiry = this.frame + IDLE_FRAMES;
    source.drawn = this.frame;
    return source;
  }

  idOf(source: Source, quality: number): number {
    let id = source.ids[quality];
    if (id === undefined) {
      id = source.ids[quality] = this.freeIds.pop() ?? this.idCount++;
      this.owner.setImage(id, source.picture, source.width, source.height, quality);
    }
    return id;
  }

  withId(id: number): Source | undefined {
    return [...this.known.values()].find((source) => source.ids.includes(id));
  }

  markStatic(image: object): void {
    this.declared.add(image);
  }

  invalidate(image: object): void {
    const source = this.known.get(image);
    if (!source) return;
    if (source.drawn === this.frame) this.owner.flush();
    this.drop(image, source);
  }

  /** Lets go of what is no longer drawn. Nothing may be waiting to be flushed. */
  endFrame(): void {
    for (const [image, source] of this.known) {
      const idle = source.drawn < this.frame;
      const closed =
        idle &&
        source.isBitmap &&
        (this.frame - source.drawn) % 16 === 1 &&
        (image as ImageBitmap).width === 0;
      if (closed || source.expiry < this.frame) this.drop(image, source);
    }
    this.frame++;
  }

  dispose(): void {
    for (const [image, source] of this.known) this.drop(image, source);
  }

  private drop(image: object, { ids, picture }: Source): void {
    this.known.delete(image);
    for (const id of ids) {
      if (id === undefined) continue;
      this.owner.setImage(id, null, 0, 0, 0);
      this.freeIds.push(id);
    }
    if (picture instanceof ImageBitmap) picture.close();
    else if (picture instanceof OffscreenCanvas) picture.width = 0;
  }

  private admit(image: CanvasImageSource): Source | string {
    const kind = Object.prototype.toString.call(image).slice(8, -1);
    const isElement = kind === "HTMLImageElement";
    const isBitmap = kind === "ImageBitmap";
    if (!isElement && !isBitmap) {
      const isStatic = this.declared.has(image) || (this.staticCanvases && kind.includes("Canvas"));
      if (!isStatic || image === this.canvas) return /Canvas|Video/.test(kind) ? CHANGING : "unusual image";
    }
    const element = image as HTMLImageElement;
    const [width, height] = sizeOf(image);
    if (!(Math.min(width, height) > 0) || (isElement && !element.complete)) return "image that is not ready";
    // The size of an SVG can depend on the canvas that it is drawn on.
    if (
      Math.max(width, height) > LONGEST_SIDE ||
      (isElement && /^data:image\/svg|\.svgz?($|[?#])/i.test(element.currentSrc || element.src))
    ) {
      return "SVG or huge image";
    }
    wrapped.get(image)?.flush();
    const watch = isElement ? watchOf(element) : undefined;
    const expiry = this.frame + (isBitmap && !this.seen.has(image) ? TRIAL_FRAMES : IDLE_FRAMES);
    const picture = isElement ? element : copyOf(image, width, height);
    const source = {
      picture,
      width,
      height,
      ids: [],
      expiry,
      drawn: this.frame,
      isBitmap,
      watch,
      version: watch?.version ?? 0,
    };
    this.seen.add(image);
    this.known.set(image, source);
    return source;
  }
}

function sizeOf(image: CanvasImageSource): [number, number] {
  if ("naturalWidth" in image) return [image.naturalWidth, image.naturalHeight];
  if ("videoWidth" in image) return image.readyState < 2 ? [0, 0] : [image.videoWidth, image.videoHeight];
  if ("displayWidth" in image) return [image.displayWidth, image.displayHeight];
  return [Number(image.width), Number(image.height)];
}

function copyOf(image: CanvasImageSource, width: number, height: number): ImageBitmap | OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  try {
    const bitmap = canvas.transferToImageBitmap();
    canvas.width = 0;
    return bitmap;
  } catch {
    // Firefox makes no bitmap of a picture from another origin.
    return canvas;
  }
}

/** An `<img>` is not copied, as it may hold vector art. Its draws are made before it changes. */
function watchOf(element: HTMLImageElement): Watch {
  const known = watches.get(element);
  if (known) return known;
  const watch = { version: 0 };
  const changed = (): void => void watch.version++;
  const prototype = Object.getPrototypeOf(element) as object;
  Object.defineProperty(element, "src", {
    configurable: true,
    get: () => Reflect.get(prototype, "src", element) as unknown,
    set(value: unknown) {
      for (const session of unflushed) session.flush();
      Reflect.set(prototype, "src", value, element);
      changed();
    },
  });
  element.addEventListener("load", changed);
  element.addEventListener("error", changed);
  new MutationObserver(changed).observe(element, {
    attributeFilter: ["src", "srcset", "sizes", "crossorigin"],
  });
  watches.set(element, watch);
  return watch;
}
