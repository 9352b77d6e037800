// What is overridden on a wrapped canvas: on that one object, never on a prototype.

import type { Session } from "./session.js";

type Canvas = HTMLCanvasElement | OffscreenCanvas;
type Method = (...given: unknown[]) => unknown;

const undo = new WeakMap<Canvas, () => void>();

export function watchCanvas(session: Session, context: object): void {
  const { canvas } = session.real;
  const prototype = Object.getPrototypeOf(canvas) as object;
  const overrides: PropertyDescriptorMap = {};
  const reset = (): void => session.reset();
  const around = (name: string, action: (call: () => unknown, first: unknown) => unknown): void => {
    if (!(name in canvas)) return;
    const value = (...given: unknown[]): unknown =>
      action(() => (Reflect.get(prototype, name) as Method).apply(canvas, given), given[0]);
    overrides[name] = { configurable: true, writable: true, value };
  };

  for (const side of ["width", "height"]) {
    overrides[side] = {
      configurable: true,
      get: () => Reflect.get(prototype, side, canvas) as unknown,
      set(value: unknown) {
        // Not every browser resets an OffscreenCanvas that is given the size it has.
        session.native.release();
        Reflect.set(prototype, side, value, canvas);
        session.real.reset?.();
        reset();
      },
    };
  }
  // Frameworks set the size by its attribute.
  for (const name of ["setAttribute", "removeAttribute"]) {
    around(name, (call, attribute) => {
      const resizes =
        /^(width|height)$/i.test(String(attribute)) &&
        (name === "setAttribute" || canvas.hasAttribute(String(attribute)));
      call();
      if (resizes) reset();
    });
  }
  for (const name of ["toDataURL", "toBlob", "convertToBlob"]) {
    around(name, (call) => {
      session.flush();
      return call();
    });
  }
  around("transferToImageBitmap", (call) => {
    session.touch();
    return call();
  });
  around("getContext", (call) => {
    const found = call();
    return found === session.real ? context : found;
  });

  Object.defineProperties(canvas, overrides);
  canvas.addEventListener("contextrestored", reset, { capture: true });
  undo.set(canvas, () => {
    for (const name of Object.keys(overrides)) Reflect.deleteProperty(canvas, name);
    canvas.removeEventListener("contextrestored", reset, { capture: true });
  });
}

export function unwatchCanvas(canvas: Canvas): void {
  undo.get(canvas)?.();
  undo.delete(canvas);
}
