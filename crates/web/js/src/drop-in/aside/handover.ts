// Moving a context's state between the browser and a session.
//
// All of a session's can be given to the browser. The browser's saved states, clip and path cannot be
// read, so they stay with it, beneath the session's own.

import type { Context } from "../record/state.js";
import type { Session } from "../session.js";

/** Gives the real context the saved states, the clips and the path, and leaves the session none. */
export function handOver(session: Session): void {
  const { stack, defaults } = session;
  session.lifted((real) => {
    for (let depth = 0; depth <= session.depth; depth++) {
      if (depth > 0) real.save();
      session.applyClips(real, depth, depth);
      stack[depth].assign(real, stack[depth - 1] ?? defaults);
    }
    session.tracePath(real);
    session.state.applyTo(real);
  });
  session.resetState();
}

/** What can be read of a real context's state. */
interface Reading {
  values: unknown[];
  dashes: number[];
  transform: DOMMatrix;
}

export function readState({ real, realm: { native, properties } }: Session): Reading {
  const values = properties.map((name): unknown => Reflect.get(native, name, real));
  return { values, dashes: native.getLineDash.call(real), transform: native.getTransform.call(real) };
}

/** Assigns a reading to `members`, which are ours and record for `session`. */
export function assignState(
  { values, dashes, transform }: Reading,
  members: Context,
  session: Session,
): void {
  for (const [index, name] of session.realm.properties.entries()) {
    const value = values[index];
    const isDefault = name === "font" && value === session.defaults.font.css && members.font === value;
    if (value !== "" && !isDefault) Reflect.set(members, name, value);
  }
  members.setLineDash(dashes);
  const { a, b, c, d, e, f } = transform;
  session.state.place(a, b, c, d, e, f);
}

/** Moves the real context's state to the session, and leaves the former in its default state. */
export function adoptState(session: Session): void {
  const { real, realm, defaults } = session;
  session.lifted(spellSpacings);
  const reading = readState(session);
  // The real context is to judge these, which it can do only from its defaults.
  for (const [name, value] of Object.entries(defaults.extras.values)) {
    if (Reflect.get(realm.native, name, real) !== value) Reflect.set(realm.native, name, value, real);
  }
  session.state.copy(defaults);
  assignState(reading, real, session);
  session.lifted(() => defaults.assign(real, session.state));
}

/** After a `save`, Chromium gives an empty string for a spacing that it goes on using. */
function spellSpacings(real: Context): void {
  for (const name of ["letterSpacing", "wordSpacing"] as const) {
    if (real[name] !== "") continue;
    const spaced = real.measureText("a b").width;
    // It would ignore a value that it takes to be the one that it has.
    real[name] = "1px";
    real[name] = "0px";
    real[name] = `${(spaced - real.measureText("a b").width) / (name === "wordSpacing" ? 1 : 3)}px`;
  }
}

/** A `restore` that no `save` of ours matches: it may be for one of the browser's. */
export function restoreInherited(session: Session): void {
  const MARK = 0.123_456_789;
  if (session.rehearsing || session.hasNoSaves) return;
  session.flush();
  const wasSaved = session.lifted((real) => {
    real.miterLimit = MARK;
    const mark = real.miterLimit;
    real.restore();
    if (real.miterLimit !== mark) return true;
    real.miterLimit = session.defaults.miterLimit;
    return false;
  });
  session.hasNoSaves = !wasSaved;
  if (!wasSaved) return;
  session.touch();
  session.tape.clips.length = 0;
  session.tape.rewind();
  adoptState(session);
}
