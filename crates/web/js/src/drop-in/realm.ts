// What all contexts of one type in one window share.

import { ownContext } from "../spare.js";
import { Extras } from "./record/extras.js";
import type { Context } from "./record/state.js";
import { baseOf, overlayOn } from "./watch/hooks.js";

export interface Realm {
  base: object;
  /** A prototype with the browser's own members. That is `base`, until `install` hooks it. */
  native: Context;
  /** A prototype with ours. */
  overlay: object;
  /** The members that the browser's context lacks. */
  controls: PropertyDescriptorMap;
  /** The names of all that can be assigned. */
  properties: string[];
  /** Stands in for the real context of a session that never draws. It is always in its default state. */
  understudy: Context;
  /** For asking the browser how it reads or spells a value. */
  spare: Context;
  extras: Extras;
  /** The properties that this browser keeps in single precision. */
  single: Set<string>;
  /** Chromium ignores `translate` while the transform has no inverse. */
  flatIgnoresMoves: boolean;
}

/** Pages gave this name to helpers of their own, with other arguments, long before browsers had it. */
export const OFTEN_A_HELPER = "roundRect";

const realms = new WeakMap<object, Realm>();
const natives = new WeakMap<object, Context>();

/** The methods and properties of a type of context. */
export function membersOf(base: object): [string, PropertyDescriptor][] {
  return Object.entries(Object.getOwnPropertyDescriptors(base)).filter(
    ([name, member]) => name !== "constructor" && (member.get ?? typeof member.value === "function"),
  );
}

/** Keeps the browser's own members of `base`, which is about to be hooked. */
export function keepNatives(base: object): void {
  const native = overlayOn(base, Object.fromEntries(membersOf(base))) as Context;
  natives.set(base, native);
  const realm = realms.get(base);
  if (realm) realm.native = native;
}

/** `members` makes ours for a prototype, and says which properties they leave to the extras. */
export function realmOf(real: Context, members: (base: object) => [PropertyDescriptorMap, string[]]): Realm {
  const base = baseOf(real);
  const known = realms.get(base);
  if (known) return known;
  const [ours, extras] = members(natives.get(base) ?? base);
  const newSpare = (): Context => ownContext(real.canvas.ownerDocument?.createElement("canvas"));
  const spare = newSpare();
  const defaults = Object.fromEntries(extras.map((name) => [name, Reflect.get(spare, name)]));
  const single = [
    "globalAlpha",
    "lineWidth",
    "miterLimit",
    "lineDashOffset",
    "shadowBlur",
    "shadowOffsetX",
    "shadowOffsetY",
  ].filter((name) => Reflect.set(spare, name, 0.1) && Reflect.get(spare, name) !== 0.1);
  spare.scale(1, 0);
  spare.translate(1, 0);
  const realm: Realm = {
    base,
    native: natives.get(base) ?? (base as Context),
    overlay: overlayOn(base, ours),
    controls: Object.fromEntries(Object.entries(ours).filter(([name]) => !(name in base))),
    properties: membersOf(base).flatMap(([name, member]) => (member.set ? [name] : [])),
    understudy: newSpare(),
    spare,
    extras: new Extras(defaults),
    single: new Set(single),
    flatIgnoresMoves: spare.getTransform().e === 0,
  };
  realms.set(base, realm);
  return realm;
}
