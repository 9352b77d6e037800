// Our members can be called when they have nothing to record: a page may have bound one, or laid a
// patch over it, before the canvas stepped aside.

import { OFTEN_A_HELPER } from "../realm.js";
import type { Session } from "../session.js";

type Member = (...given: unknown[]) => never;

/**
 * Hands a call to the browser. Unless the canvas has stepped aside, it is one that is known to be
 * wrong, and the browser throws its own exception.
 */
export function forward<T = void>(session: Session, name: string, given: ArrayLike<unknown>): T {
  const { aside, real, realm, state } = session;
  if (aside) {
    const members = name === OFTEN_A_HELPER ? realm.native : aside.members;
    return Reflect.apply(Reflect.get(members, name) as Member, real, given);
  }
  // Chromium lets some pass while the transform has no inverse.
  state.applyTo(realm.spare);
  return Reflect.apply(Reflect.get(realm.spare, name) as Member, realm.spare, given);
}

/** The same for a call about the current path, which may be one that only the browser knows. */
export function forwardPath<T = void>(session: Session, name: string, given: ArrayLike<unknown>): T {
  return session.isPathInherited && !session.aside
    ? (session.ask(name, given) as T)
    : forward(session, name, given);
}
