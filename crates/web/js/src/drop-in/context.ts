// The object that stands in for a context. Whatever it does not plan, it finds on the browser's own
// prototype and passes on, so it has every member that this browser has, and no other.

import { type CostProfile, decodeProfile } from "../options.js";
import type { Explanation, Stats } from "../report.js";
import { unwatchCanvas } from "./canvas.js";
import { type Capture, type Controls, idleControls } from "./controls.js";
import { Drawing } from "./drawing.js";
import { Properties, SESSION, setExtra } from "./properties.js";
import type { Session } from "./session.js";
import { wrapped } from "./sources.js";
import type { Context } from "./state.js";
import { Tracing } from "./tracing.js";

type Method = (...given: unknown[]) => unknown;

class Controlled implements Controls {
  declare [SESSION]: Session;

  get stats(): Stats {
    this[SESSION].endFrame();
    return this[SESSION].stats;
  }

  get profile(): CostProfile {
    return decodeProfile(this[SESSION].engine.profile());
  }

  flush(): void {
    this[SESSION].endFrame();
  }

  group(draw: () => void): void {
    const session = this[SESSION];
    session.within(() => {
      const { state, snap } = session;
      if (snap > 0) [state.e, state.f] = [state.e, state.f].map((offset) => Math.round(offset / snap) * snap);
      draw();
    });
  }

  explain(): Explanation {
    return this[SESSION].explain();
  }

  prewarm(draw: () => void, milliseconds = Infinity): boolean {
    return this[SESSION].prewarm(draw, milliseconds);
  }

  async capture(draw?: () => void): Promise<Capture> {
    return (await import("./capture.js")).capture(this[SESSION], draw);
  }

  markStatic(source: CanvasImageSource): void {
    this[SESSION].sources.markStatic(source);
  }

  invalidate(source: CanvasImageSource): void {
    this[SESSION].sources.invalidate(source);
  }

  dispose(): void {
    const { real } = this[SESSION];
    this[SESSION].dispose();
    unwatchCanvas(real.canvas);
    const forwarding = Object.create(Object.getPrototypeOf(real) as object) as object;
    for (const [name, member] of membersOf(real)) {
      const get = (): unknown => Reflect.get(real, name);
      const set = (value: unknown): void => void Reflect.set(real, name, value);
      Object.defineProperty(
        forwarding,
        name,
        member.get ? { get, set } : { value: (get() as Method).bind(real) },
      );
    }
    Object.setPrototypeOf(this, Object.assign(forwarding, idleControls(real)));
  }
}

export function membersOf(real: Context): [string, PropertyDescriptor][] {
  const members = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(real)));
  return members.filter(
    ([name, member]) => name !== "constructor" && (member.get ?? typeof member.value === "function"),
  );
}

export function ownMember(name: string): PropertyDescriptor | undefined {
  const holder = [Drawing, Tracing, Properties].find(({ prototype }) => Object.hasOwn(prototype, name));
  return holder && Object.getOwnPropertyDescriptor(holder.prototype, name);
}

/** The real context, as ready as a call to this method needs it to be. */
function prepare(session: Session, name: string, first: unknown): Context | undefined {
  if (name === "createPattern") wrapped.get(first as object)?.flush();
  if (name === "getImageData") session.flush();
  if (/^(create|getImageData|getContextAttributes|isContextLost)/.test(name)) return session.real;
  if (name === "getTransform" || name === "getLineDash") return session.synced();
  if (name.startsWith("isPointIn")) return session.native.syncPath(session.state);
  return session.pass(name, name !== "putImageData");
}

function passedOn(name: string, member: PropertyDescriptor): PropertyDescriptor {
  if (!member.get) {
    function value(this: Drawing, ...given: unknown[]): unknown {
      const real = prepare(this[SESSION], name, given[0]);
      return real && (Reflect.get(real, name) as Method).apply(real, given);
    }
    return { ...member, value };
  }
  function get(this: Drawing): unknown {
    const { real, state } = this[SESSION];
    return member.set ? state.extras.values[name] : Reflect.get(real, name);
  }
  function set(this: Drawing, value: unknown): void {
    setExtra(this[SESSION], name, value);
  }
  return { ...member, get, set: member.set && set };
}

const prototypes = new Map<object, object>();

export function standIn(session: Session): Context & Controls {
  const base = Object.getPrototypeOf(session.real) as object;
  let prototype = prototypes.get(base);
  if (!prototype) {
    const { constructor: _, ...controls } = Object.getOwnPropertyDescriptors(Controlled.prototype);
    const members = membersOf(session.real).map(([name, member]) => [
      name,
      ownMember(name) ?? passedOn(name, member),
    ]);
    // It inherits the browser's own tag too, by which Vue knows not to make it reactive.
    prototype = Object.create(base, { ...Object.fromEntries(members), ...controls }) as object;
    prototypes.set(base, prototype);
  }
  return Object.create(prototype, { [SESSION]: { value: session } }) as Context & Controls;
}
