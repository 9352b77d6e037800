// Our members, laid over the browser's own context. It keeps every member that this browser has, and
// gains only the controls.

import { type CostProfile, decodeProfile, encodeSnap } from "../../options.js";
import type { Explanation, Stats } from "../../report.js";
import { adoptState } from "../aside/handover.js";
import { dispose, takeUp } from "../aside/switching.js";
import { snapOrigin } from "../../wasm/drop_in.js";
import { isRunning } from "../load.js";
import { type Capture, type Controls, idleControls } from "../controls.js";
import { OFTEN_A_HELPER, membersOf, realmOf } from "../realm.js";
import type { Context } from "../record/state.js";
import { type Planned, SESSION, Session } from "../session.js";
import type { Settings } from "../settings.js";
import { canvasSource } from "../watch/canvases.js";
import { baseOf, overlayOn } from "../watch/hooks.js";
import { Sight } from "../watch/source.js";
import { forward } from "./forward.js";
import { Images } from "./images.js";
import { Outlines } from "./outlines.js";
import { Paints } from "./paints.js";
import { Properties, setExtra } from "./properties.js";
import { Rects } from "./rects.js";
import { Texts } from "./texts.js";
import { Tracing } from "./tracing.js";
import { Transforms } from "./transforms.js";

const HOLDERS = [Properties, Transforms, Tracing, Rects, Outlines, Texts, Images, Paints];
/** These depend on no state and no pixel. */
const UNAFFECTED = /^(canvas|createImageData|getContextAttributes|isContextLost)$/;

class Controlled implements Controls {
  declare [SESSION]: Session;

  get stats(): Stats {
    return this[SESSION].stats;
  }

  get profile(): CostProfile | undefined {
    const { engine } = this[SESSION].driver;
    return engine && decodeProfile(engine.profile());
  }

  flush(): void {
    const session = this[SESSION];
    if (session.aside) session.aside.endFrame();
    else session.endFrame();
  }

  group(draw: () => void): void {
    const session = this[SESSION];
    if (session.aside) return idleControls(session.real).group(draw);
    session.within(() => {
      const { state, settings } = session;
      const snap = encodeSnap(settings.snap);
      if (isRunning()) [state.e, state.f] = [snapOrigin(snap, state.e), snapOrigin(snap, state.f)];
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
    return (await import("../capture/capture.js")).capture(this[SESSION], draw);
  }

  markStatic(source: CanvasImageSource): void {
    this[SESSION].sources.markStatic(source);
  }

  invalidate(source: CanvasImageSource): void {
    this[SESSION].sources.invalidate(source);
  }

  dispose(): void {
    const { real, own } = this[SESSION];
    dispose(this[SESSION]);
    own.beforeWrite();
    [own.session, own.sight] = [undefined, Sight.Pending];
    Object.setPrototypeOf(real, baseOf(real));
    addIdleControls(real);
  }
}

/** What stands in for the browser's `member`, if anything need. */
export function memberFor(name: string, member: PropertyDescriptor): PropertyDescriptor | undefined {
  // A helper that the page has added draws by way of our members.
  const isHelper = "value" in member && !String(member.value).includes("[native code]");
  if (isHelper && name === OFTEN_A_HELPER) return undefined;
  const holder = HOLDERS.find(({ prototype }) => Object.hasOwn(prototype, name));
  if (holder)
    return { ...Object.getOwnPropertyDescriptor(holder.prototype, name), enumerable: member.enumerable };
  if (member.set) {
    return {
      ...member,
      get(this: Planned): unknown {
        return this[SESSION].state.extras.values[name];
      },
      set(this: Planned, value: unknown): void {
        setExtra(this[SESSION], name, value);
      },
    };
  }
  if (member.get || UNAFFECTED.test(name) || isHelper) return undefined;
  return {
    ...member,
    value(this: Planned, ...given: unknown[]): unknown {
      const session = this[SESSION];
      return session.isAside() ? forward(session, name, given) : session.pass(name, name, given);
    },
  };
}

/** A member that is `ours` until the page puts another in the place of the browser's. */
function untilReplaced(
  name: string,
  member: PropertyDescriptor,
  ours: PropertyDescriptor,
): PropertyDescriptor {
  return {
    enumerable: ours.enumerable,
    get(this: object): unknown {
      const current: unknown = Reflect.get(baseOf(this), name);
      return current === member.value ? ours.value : current;
    },
    set(this: object, value: unknown): void {
      Object.defineProperty(this, name, { ...member, value });
    },
  };
}

function membersFor(base: object): [PropertyDescriptorMap, string[]] {
  const { constructor: _, ...controls } = Object.getOwnPropertyDescriptors(Controlled.prototype);
  const [members, extras]: [PropertyDescriptorMap, string[]] = [controls, []];
  for (const [name, member] of membersOf(base)) {
    const ours = memberFor(name, member);
    if (ours) members[name] = name === OFTEN_A_HELPER ? untilReplaced(name, member, ours) : ours;
    if (member.set && !Object.hasOwn(Properties.prototype, name)) extras.push(name);
  }
  return [members, extras];
}

/** Starts planning a context. */
export function plan(real: Context, settings: Settings): Session {
  const [realm, own] = [realmOf(real, membersFor), canvasSource(real.canvas)];
  const session = new Session(real, realm, own, settings);
  Object.defineProperty(real, SESSION, { value: session, configurable: true });
  Object.setPrototypeOf(real, realm.overlay);
  own.beforeWrite();
  [own.session, own.sight] = [session, Sight.Full];
  adoptState(session);
  return session;
}

/** Goes on under other settings, with an empty cache. */
export function configure(session: Session, settings: Settings): void {
  session.endFrame();
  session.stopEngine();
  session.settings = settings;
  takeUp(session);
}

/** Gives a context that plans nothing the controls, so that the program need not care. */
export function addIdleControls(real: Context): void {
  const controls = Object.entries(idleControls(real)).map(([name, value]) => [
    name,
    { value, writable: true },
  ]);
  Object.setPrototypeOf(real, overlayOn(Object.getPrototypeOf(real), Object.fromEntries(controls)));
}
