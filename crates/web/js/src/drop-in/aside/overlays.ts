// The prototypes of a context that has stepped aside.

import { OFTEN_A_HELPER, type Realm, membersOf } from "../realm.js";
import { type Planned, SESSION } from "../session.js";
import { WRITERS } from "../watch/canvases.js";
import { type Method, overlayOn } from "../watch/hooks.js";
import { beforeRead } from "../watch/source.js";
import { EFFECTS, WEIGHTS } from "./dormancy.js";

interface Overlays {
  /** The browser's own members. Only those that take a picture, or may wake a dormant canvas, have anything before them. */
  straight: object;
  /** The same, but that each write is heard of. */
  watched: object;
  /** The same, but that a look follows every call. */
  looking: object;
}

const TAKES_PICTURE = /^(drawImage|createPattern)$/;
/** Ours make the browser's own object, and watch it. */
const MAKES_PAINT = /^create/;

/** By the browser's members, which `install` puts elsewhere. */
const known = new WeakMap<object, Overlays>();

export function overlaysOf(realm: Realm): Overlays {
  let overlays = known.get(realm.native);
  if (!overlays) known.set(realm.native, (overlays = make(realm)));
  return overlays;
}

function make(realm: Realm): Overlays {
  const { base, native, overlay, controls } = realm;
  const [straight, watched, looking] = [{ ...controls }, { ...controls }, { ...controls }];
  for (const [name, member] of membersOf(native)) {
    if (!Object.hasOwn(overlay, name) || name === OFTEN_A_HELPER) continue;
    // Under `install`, the prototype's own would look for a session first.
    if (native !== base) straight[name] = watched[name] = member;
    const hook = (value: Method<Planned>): PropertyDescriptor => ({ ...member, value });
    if (member.set) looking[name] = { ...member, set: followingSetter(name, member.set) };
    else looking[name] = hook(MAKES_PAINT.test(name) ? ours(realm, name) : following(realm, name));
    if (TAKES_PICTURE.test(name) || WEIGHTS[name])
      straight[name] = watched[name] = hook(hooked(realm, name, false));
    if (name in EFFECTS)
      straight[name] = watched[name] = { ...member, set: noticingSetter(name, member.set!) };
    if (WRITERS.has(name)) watched[name] = hook(hooked(realm, name, true));
  }
  const [first, second, third] = [straight, watched, looking].map((members) => overlayOn(base, members));
  return { straight: first, watched: second, looking: third };
}

function ours({ overlay }: Realm, name: string): Method<Planned> {
  return Reflect.get(overlay, name) as Method<Planned>;
}

/** A page may bind it, and call it after planning has come back. */
function hooked(realm: Realm, name: string, writes: boolean): Method<Planned> {
  const [{ native, overlay }, reads, weight] = [realm, TAKES_PICTURE.test(name), WEIGHTS[name]];
  return function (...given) {
    const { aside, own } = this[SESSION];
    if (aside && reads) beforeRead(given[0]);
    if (aside && writes) own.beforeWrite();
    if (weight && aside?.dormancy) aside.notice(weight);
    const members = (aside ? native : overlay) as Record<string, Method>;
    // A name that is written out is looked up once, and this is the call that programs make most.
    return (name === "drawImage" ? members.drawImage : members[name]).apply(this, given);
  };
}

function following(realm: Realm, name: string): Method<Planned> {
  const draws = WRITERS.has(name);
  const call = hooked(realm, name, draws);
  return function () {
    const session = this[SESSION];
    session.aside?.beforeCall(draws);
    const result: unknown = Reflect.apply(call, this, arguments);
    const look = session.aside?.look;
    if (name === "getImageData") session.reads++;
    look?.follow(name, arguments);
    if (draws && look?.isInFrame) look.afterDraw();
    return result;
  };
}

function noticingSetter(name: string, set: (value: unknown) => void): Method<Planned> {
  const plain = EFFECTS[name];
  return function (value) {
    set.call(this, value);
    if (value && value !== plain) this[SESSION].aside?.notice(Infinity);
  };
}

function followingSetter(name: string, set: (value: unknown) => void): Method<Planned> {
  return function (value) {
    set.call(this, value);
    const look = this[SESSION].aside?.look;
    if (look?.isSampling) look.assign(name, value);
  };
}
