import type { Context } from "./state.js";

const TEXTUAL = /^(font|text|direction$|lang$)|Spacing$/;

/** The properties that are seldom set: those of text, and any that browsers add. It never changes. */
export class Extras {
  /** One that is set, and whose effect on a draw is not known. */
  readonly unknown: string | undefined;
  /** The same for equal values. */
  readonly key: string;

  constructor(
    readonly values: Readonly<Record<string, unknown>>,
    defaults = values,
  ) {
    const changed = Object.keys(values).filter((name) => values[name] !== defaults[name]);
    this.unknown = changed.find((name) => !TEXTUAL.test(name));
    this.key = changed.map((name) => `${name}:${String(values[name])};`).join("");
  }

  /** Gives these values to a real context that has those of `from`. */
  assign(real: Context, from: Extras): void {
    if (this === from) return;
    for (const [name, value] of Object.entries(this.values)) {
      if (value !== from.values[name]) Reflect.set(real, name, value);
    }
  }
}
