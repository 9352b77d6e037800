// `<img>` elements and `ImageBitmap`s.

import { IS_FIREFOX } from "../browser.js";
import { Hooks, before, each } from "./hooks.js";
import { readBack } from "./readback.js";
import { Kind, Source, beforeWrite, sources } from "./source.js";

const ATTRIBUTES = ["src", "srcset", "sizes", "crossorigin"];
/** A bitmap that is made to be passed on is drawn a few times at most, and its transfer is not seen. */
const DRAWS_BEFORE_TRUST = 4;

/** A picture of more pixels than the first is not read to learn its size. The rest are read at this side. */
const [LARGEST_COMPARED, COMPARED_SIDE] = [1 << 18, 64];
const PIXELS = /\.(a?png|jpe?g|gif|webp|avif|bmp|ico)($|[?#])/i;

const attributing = before<object>((element, given) => {
  const names = given.slice(0, 2).map((name) => String((name as Attr | null)?.name ?? name).toLowerCase());
  if (names.some((name) => ATTRIBUTES.includes(name))) beforeWrite(element);
});

export const elementHooks = new Hooks<object>({
  ...each("src srcset sizes crossOrigin", before<object>(beforeWrite)),
  ...each("setAttribute setAttributeNS removeAttribute removeAttributeNS", attributing),
  ...each("toggleAttribute setAttributeNode setAttributeNodeNS removeAttributeNode", attributing),
});

export const bitmapHooks = new Hooks<object>({ close: before(beforeWrite) });

/** For the changes that go round the hooks. */
let observer: MutationObserver | undefined;

function onMutations(records: MutationRecord[]): void {
  for (const { target } of records) beforeWrite(target);
}

function onSettled(this: Element): void {
  beforeWrite(this);
}

/** Takes in the changes to elements that have not been reported yet. */
export function catchUp(): void {
  if (observer) onMutations(observer.takeRecords());
}

export function elementSource(element: HTMLImageElement): Source {
  elementHooks.layOver(element);
  for (const event of ["load", "error"]) element.addEventListener(event, onSettled, { capture: true });
  (observer ??= new MutationObserver(onMutations)).observe(element, { attributeFilter: ATTRIBUTES });
  return added(element, new Source(Kind.Element));
}

export function bitmapSource(bitmap: ImageBitmap): Source {
  const source = new Source(Kind.Bitmap);
  source.urgent = bitmapHooks.layOver(bitmap) ? DRAWS_BEFORE_TRUST : Infinity;
  return added(bitmap, source);
}

export function added(picture: object, source: Source): Source {
  sources.set(picture, source);
  return source;
}

/** An element does not say what it holds, so any that is not plainly pixels may be an SVG. */
export function mayBeVector(element: HTMLImageElement): boolean {
  const address = element.currentSrc || element.src;
  if (address.startsWith("data:")) return address.startsWith("data:image/svg");
  return !PIXELS.test(address);
}

/** Nor does it say that it is a stream, such as Motion JPEG, whose frames fire `load` only in Firefox. */
export function mayBeStream({ currentSrc: address, ownerDocument }: HTMLImageElement): boolean {
  if (IS_FIREFOX || !address.startsWith("http")) return false;
  if (PIXELS.test(address) || /\.svgz?($|[?#])/i.test(address)) return false;
  const entry = ownerDocument.defaultView?.performance.getEntriesByName(address, "resource").at(-1);
  // A stream has no entry, or one with no size. So has a still from another origin, unless that allows it.
  return !(entry as PerformanceResourceTiming | undefined)?.encodedBodySize;
}

/** Chromium draws an SVG's animation as far as it has got, and runs it while the page shows it. */
export function mayAnimate(element: HTMLImageElement): boolean {
  return !IS_FIREFOX && element.isConnected && (element.checkVisibility?.() ?? true);
}

/**
 * Whether a draw that gives no size has the one that the element reports. An SVG's is rounded, and
 * browsers ignore the density that a `srcset` gives.
 */
export function hasItsSize(element: HTMLImageElement, { width, height, isVector }: Source): boolean {
  const hasDensity = element.srcset !== "" || element.parentElement?.localName === "picture";
  if (!(hasDensity || isVector) || width * height > LARGEST_COMPARED) return !hasDensity;
  const scale = (COMPARED_SIDE - 2) / Math.max(width, height);
  const [unsized, sized] = [false, true].map((isSized) =>
    readBack(COMPARED_SIDE, COMPARED_SIDE, (context) => {
      context.scale(scale, scale);
      if (isSized) context.drawImage(element, 0, 0, width, height);
      else context.drawImage(element, 0, 0);
    }),
  );
  if (typeof unsized !== "object" || typeof sized !== "object") return !hasDensity;
  return unsized.fingerprint === sized.fingerprint;
}
