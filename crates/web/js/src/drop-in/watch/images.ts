// `<img>` elements and `ImageBitmap`s.

import { Hooks, before, each } from "./hooks.js";
import { Kind, Source, beforeWrite, sources } from "./source.js";

const ATTRIBUTES = ["src", "srcset", "sizes", "crossorigin"];
/** A bitmap that is made to be passed on is drawn a few times at most, and its transfer is not seen. */
const DRAWS_BEFORE_TRUST = 4;

const attributing = before<object>((element, given) => {
  if (given.slice(0, 2).some((name) => ATTRIBUTES.includes(String(name).toLowerCase()))) beforeWrite(element);
});

export const elementHooks = new Hooks<object>({
  ...each("src srcset sizes crossOrigin", before<object>(beforeWrite)),
  ...each("setAttribute setAttributeNS removeAttribute removeAttributeNS", attributing),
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
  return !/\.(a?png|jpe?g|gif|webp|avif|bmp|ico)($|[?#])/i.test(address);
}
