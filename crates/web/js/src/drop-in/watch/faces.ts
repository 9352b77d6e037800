// The font faces of a document or a worker. Text that waits is drawn before they change, and its
// labels last only as long as their id.

import { Hooks, before, each } from "./hooks.js";
import { Watch, freshId } from "./watch.js";

/** Listing a face takes a quarter of a microsecond, so more than this are not listed in every frame. */
const FEW = 12;
const DESCRIPTORS =
  "family style weight stretch unicodeRange variant featureSettings variationSettings " +
  "sizeAdjust ascentOverride descentOverride lineGapOverride";

/** By set, and by each face that has been in one. */
const watches = new WeakMap<object, Faces>();

function changing(target: object): void {
  watches.get(target)?.beforeChange();
}

const faceHooks = new Hooks<FontFace>(each(DESCRIPTORS, before<FontFace>(changing)));
const setHooks = new Hooks<FontFaceSet>({
  add: before((set, [face]) => set.has(face as FontFace) || changing(set)),
  delete: before((set, [face]) => set.has(face as FontFace) && changing(set)),
  clear: before(changing),
});

export class Faces extends Watch {
  private listed: FontFace[] = [];
  /** When the next listing is due, in milliseconds. */
  private due = 0;
  /** Those that were loading when first seen: the page may hear of their arrival before we do. */
  private awaited: FontFace[] = [];

  constructor(private readonly set: FontFaceSet | undefined) {
    super();
  }

  beforeChange(): void {
    this.beforeWrite();
    this.due = 0;
  }

  /** Takes in what no hook sees: loading, style sheets, and calls through the prototype. */
  check(): void {
    const { set, listed, awaited } = this;
    if (!set) return;
    const { size } = set;
    if (size !== listed.length || (size > 0 && (size <= FEW || performance.now() >= this.due)))
      this.list(set);
    if (awaited.length > 0) this.awaited = this.awaited.filter(({ status }) => status === "loading");
    // Text can be hidden while its face loads, and then be shown in another with no notice.
    if (awaited.length > 0 || set.status === "loading") this.renew();
  }

  private readonly renew = (): void => {
    this.id = freshId();
  };

  private list(set: FontFaceSet): void {
    const [faces, { listed }] = [[...set], this];
    if (faces.length > FEW) this.due = performance.now() + faces.length;
    if (faces.length === listed.length && faces.every((face, index) => face === listed[index])) return;
    this.listed = faces;
    this.renew();
    for (const face of faces) if (watches.get(face) !== this) this.admit(face);
  }

  private admit(face: FontFace): void {
    watches.set(face, this);
    faceHooks.layOver(face);
    if (face.status === "loading") this.awaited.push(face);
    // The set's own event comes a task later than the promises that pages wait for.
    else if (face.status === "unloaded") face.loaded.then(this.renew, this.renew);
  }
}

/** Those that the text of `canvas` is drawn in. */
export function facesOf(canvas: HTMLCanvasElement): Faces {
  const set: FontFaceSet | undefined = (canvas.ownerDocument ?? globalThis.document ?? globalThis).fonts;
  if (!set) return new Faces(set);
  if (!watches.has(set)) {
    watches.set(set, new Faces(set));
    setHooks.layOver(set);
  }
  return watches.get(set)!;
}
