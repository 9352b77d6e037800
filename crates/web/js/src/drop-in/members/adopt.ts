// A page may have used a context before it was planned. What can be read of its state moves to the
// session. Its saved states and its clip cannot be read, so they stay with the browser, beneath ours.

import { membersOf } from "../realm.js";
import type { Session } from "../session.js";

/** Moves the real context's state to the session, and leaves the former in its default state. */
export function adoptState(session: Session): void {
  const { real, realm, defaults } = session;
  const names = membersOf(realm.base).flatMap(([name, member]) => (member.set ? [name] : []));
  const [values, dashes, matrix] = session.lifted(() => {
    // After a `save`, Chromium gives an empty string for a spacing.
    const read = names
      .map((name) => [name, Reflect.get(real, name)] as const)
      .filter(([, value]) => value !== "");
    return [read, real.getLineDash(), real.getTransform()] as const;
  });
  const state = session.state.copy(defaults);
  for (const [name, value] of values) {
    const isDefault = name === "font" && value === defaults.font.css;
    if (!isDefault) Reflect.set(real, name, value);
  }
  real.setLineDash(dashes);
  state.place(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  session.lifted(() => defaults.assign(real, state));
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
