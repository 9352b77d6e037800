// Two ways of standing in front of the browser's members: on one object, or on its prototype.

export type Method<T = unknown> = (this: T, ...given: unknown[]) => unknown;
/** Makes what stands in for a method, or for a property's setter. */
export type Hook<T> = (native: Method<T>) => Method<T>;

/** The prototypes that we have slipped under single objects. */
const overlays = new WeakSet<object>();

/** A prototype that has `members`, and for the rest is `base`. */
export function overlayOn(base: object, members: PropertyDescriptorMap): object {
  const overlay = Object.create(base, members) as object;
  overlays.add(overlay);
  return overlay;
}

/** The prototype that an object had before any overlay. */
export function baseOf(object: object): object {
  const prototype = Object.getPrototypeOf(object) as object;
  return overlays.has(prototype) ? baseOf(prototype) : prototype;
}

/** The object's own members that stand in front of those of `base`. */
export function patchesOn(object: object, base: object): [string, PropertyDescriptor][] {
  return Object.getOwnPropertyNames(object)
    .filter((name) => name in base)
    .map((name) => [name, Object.getOwnPropertyDescriptor(object, name)!]);
}

function memberOf(holder: object | null, name: string): PropertyDescriptor | undefined {
  if (!holder) return undefined;
  return Object.getOwnPropertyDescriptor(holder, name) ?? memberOf(Object.getPrototypeOf(holder), name);
}

/** A hook that runs `action` ahead of each call. */
export function before<T>(action: (target: T, given: unknown[]) => void): Hook<T> {
  return (native) =>
    function (...given) {
      action(this, given);
      return native.apply(this, given);
    };
}

/** The hooks for one kind of object. */
export class Hooks<T extends object> {
  /** For each prototype, the one that has the hooks. */
  private readonly hooked = new WeakMap<object, object>();
  private readonly names: string[];

  constructor(private readonly table: Record<string, Hook<T>>) {
    this.names = Object.keys(table);
  }

  /** Hooks one object, and no prototype. Says whether every call by way of the object is now seen. */
  layOver(object: T): boolean {
    const base = Object.getPrototypeOf(object) as object;
    let overlay = this.hooked.get(base);
    if (!overlay) {
      overlay = overlayOn(base, this.members(base, base));
      this.hooked.set(base, overlay).set(overlay, overlay);
    }
    return Reflect.setPrototypeOf(object, overlay);
  }

  /** Whether the object has members of its own in the way, such as methods bound to it. */
  isBypassed(object: T): boolean {
    return this.names.some((name) => Object.hasOwn(object, name));
  }

  /** Hooks every object of this type, if the browser has it. */
  install(type: { prototype: object } | undefined): void {
    if (!type) return;
    const { prototype } = type;
    const natives = Object.create(
      Object.getPrototypeOf(prototype),
      Object.getOwnPropertyDescriptors(prototype),
    );
    Object.defineProperties(prototype, this.members(prototype, natives, true));
    this.hooked.set(prototype, prototype);
  }

  /** Hooks for the members that `base` has. Unless `natives` are fixed, each call looks there, as a page may patch it. */
  private members(base: object, natives: object, areFixed = false): PropertyDescriptorMap {
    const members: PropertyDescriptorMap = {};
    for (const [name, hook] of Object.entries(this.table)) {
      const member = memberOf(base, name);
      if (member?.set) {
        const set = hook(function (value) {
          Reflect.set(natives, name, value, this);
        });
        members[name] = { ...member, set };
      } else if (typeof member?.value === "function") {
        const current: Method = function () {
          return Reflect.apply(Reflect.get(natives, name) as Method, this, arguments);
        };
        members[name] = { ...member, value: hook(areFixed ? (member.value as Method) : current) };
      }
    }
    return members;
  }
}

/** The same hook under each of the names in `list`. */
export function each<T>(list: string, hook: Hook<T>): Record<string, Hook<T>> {
  return Object.fromEntries(list.split(" ").map((name) => [name, hook]));
}

/** Has `after` see each object that the global constructor `name` makes, and `ahead` its arguments. */
export function hookConstructor<T extends object>(
  name: string,
  ahead: (given: unknown[]) => void,
  after?: (made: T, given: unknown[]) => void,
): void {
  const native = Reflect.get(globalThis, name) as (new (...given: unknown[]) => T) | undefined;
  if (!native) return;
  // A proxy would be simpler, and takes as long as making the object does.
  function hooked(...given: unknown[]): T {
    if (!new.target) return Reflect.apply(native as never, undefined, given);
    ahead(given);
    const made = Reflect.construct(native!, given, new.target === hooked ? native! : new.target) as T;
    after?.(made, given);
    return made;
  }
  const {
    name: named,
    length,
    prototype,
  } = Object.getOwnPropertyDescriptors(native) as PropertyDescriptorMap;
  Object.defineProperties(hooked, { name: named, length, prototype });
  native.prototype.constructor = hooked;
  Reflect.set(globalThis, name, hooked);
}
