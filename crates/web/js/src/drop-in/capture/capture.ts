// Saving a frame as a scene file. This is fetched only when it is asked for.
//
// It turns the tape into values of the scene crate's schema, whose types are made from the Rust ones.

import { hex } from "../../color.js";
import { ownContext } from "../../spare.js";
import {
  BLENDS,
  CAPS,
  Code,
  ExtentAt,
  Flag,
  HeaderAt,
  ImageAt,
  JOINS,
  PaintAt,
  PenAt,
  Start,
  TextAt,
} from "../../wasm/layout.js";
import { takeUp } from "../aside/switching.js";
import type { Capture } from "../controls.js";
import { afterGeometry, afterPaint, dashesOf, geometryOf, next } from "../record/layout.js";
import type { Label } from "../record/text.js";
import type { Session } from "../session.js";
import { sources } from "../watch/source.js";
import { pathData } from "./path-data.js";
import type { Command, File, Path, Rect, Sprite, Text } from "./schema.js";

type Draw = Sprite | Rect | Path | Text;
type Pen = Pick<Path, (`line_${string}` & keyof Path) | "miter_limit">;

export async function capture(session: Session, draw?: () => void): Promise<Capture> {
  const writer = new Writer(session);
  session.endFrame();
  takeUp(session);
  if (session.aside) throw new Error("prebake: this context records nothing");
  await new Promise<void>((resolve) => {
    const end = (): void => {
      session.endFrame();
      session.listener = undefined;
      resolve();
    };
    session.listener = (passed) => {
      if (!draw && !writer.hasBegun) queueMicrotask(end);
      writer.take(passed);
    };
    try {
      draw?.();
    } finally {
      if (draw) end();
    }
  });
  return writer.finish();
}

/** What a scene file has no command for. */
const UNSAVED: [Flag, string][] = [
  [Flag.Transformed, "path under several transforms"],
  [Flag.Shadow, "shadow"],
  [Flag.Filter, "filter"],
];

class Writer {
  hasBegun = false;
  private commands: Command[] = [];
  private background: string | undefined;
  /** By the id of their source. */
  private readonly images = new Map<number, { name: string; file: Promise<string> } | undefined>();
  private readonly unsaved = new Map<string, number>();

  constructor(private readonly session: Session) {}

  /** Takes in a draw that went straight to the browser, or else the tape. */
  take(passed: string | undefined): void {
    this.hasBegun = true;
    if (passed !== undefined) return this.lack(passed);
    const { data, length, start } = this.session.tape;
    if (start !== Start.Keep) [this.commands, this.background] = [[], start < 0 ? "transparent" : hex(start)];
    const open = [this.commands];
    for (let at = 0; at < length; at = next(data, at)) {
      const into = open.at(-1)!;
      if (data[at] === Code.Open) into.push({ op: "group", commands: open[open.push([]) - 1] });
      else if (data[at] === Code.Close) open.pop();
      else if (data[at] === Code.Skip) continue;
      else if (data[at + HeaderAt.Flags] & Flag.Clip) into.push(this.clip(data, at, open[open.push([]) - 1]));
      else into.push(...this.draw(data, at));
    }
  }

  async finish(): Promise<Capture> {
    const { width, height, settings } = this.session;
    const images: Record<string, string> = {};
    const saved = [...this.images.values()].filter((image) => image !== undefined);
    await Promise.all(saved.map(async ({ name, file }) => (images[name] = await file)));
    if (this.background === undefined) this.lack("pixels kept from earlier frames");
    const { background, commands } = this;
    const { snap } = settings;
    const file: File = { version: 1, width, height, snap, background, images, frames: [commands] };
    return {
      scene: JSON.stringify(file),
      unsaved: [...this.unsaved].map(([cause, count]) => ({ cause, count })),
    };
  }

  private lack(cause: string): undefined {
    this.unsaved.set(cause, (this.unsaved.get(cause) ?? 0) + 1);
  }

  private clip(data: Float64Array, start: number, commands: Command[]): Command {
    const [a, b, c, d, e, f] = data.subarray(start + HeaderAt.A);
    const shape =
      data[start + HeaderAt.Flags] & Flag.Transformed ? this.lack(UNSAVED[0][1]) : this.geometry(data, start);
    if (shape?.op !== "path") return { op: "group", commands };
    // The draws inside have their whole transforms already.
    const { a: p, b: q, c: r, d: s, e: x, f: y } = new DOMMatrix([a, b, c, d, e, f]).inverse();
    const inside: Command = { op: "group", transform: [p, q, r, s, x, y], commands };
    return {
      op: "group",
      transform: [a, b, c, d, e, f],
      commands: [{ ...shape, op: "clip", commands: [inside] }],
    };
  }

  /** The commands for a draw: one for its fill and one for its stroke, as far as they can be saved. */
  private draw(data: Float64Array, start: number): Command[] {
    const flags = data[start + HeaderAt.Flags];
    const blend = flags & Flag.Clear ? "destination-out" : BLENDS.slice(0, -1)[data[start + HeaderAt.Blend]];
    const cause = blend ? UNSAVED.find(([flag]) => flags & flag)?.[1] : "blend mode";
    const shape = cause ? this.lack(cause) : this.geometry(data, start);
    if (!shape) return [];
    const alpha = data[start + HeaderAt.Alpha];
    const command = {
      ...shape,
      transform: [...data.subarray(start + HeaderAt.A, start + HeaderAt.X)],
      alpha,
      blend,
    };
    if (command.op === "sprite") return [command];
    if (flags & Flag.Clear) return [{ ...command, fill: "black" }];

    const commands: Command[] = [];
    let at = afterGeometry(data, geometryOf(data, start));
    for (const side of [Flag.Fill, Flag.Stroke].filter((flag) => flags & flag)) {
      const [paint, opacity] = [data[at + PaintAt.Value], data[at + PaintAt.Alpha]];
      at = afterPaint(data, at);
      const style = side === Flag.Fill ? { fill: hex(paint) } : { stroke: hex(paint), ...penAt(data, at) };
      if (paint < 0) this.lack("gradient, pattern or wide colour");
      else commands.push({ ...command, ...style, alpha: alpha * opacity });
    }
    return commands;
  }

  private geometry(data: Float64Array, start: number): Draw | undefined {
    const [x, y] = data.subarray(start + HeaderAt.X);
    const at = geometryOf(data, start);
    const numbers = [...data.subarray(at, afterGeometry(data, at))];
    switch (data[start] as Code) {
      case Code.Image: {
        const [image, width, height] = [this.image(numbers), numbers[ImageAt.Width], numbers[ImageAt.Height]];
        const sampling = numbers[ImageAt.Sampling] < 0 ? "nearest" : "linear";
        const source = numbers.slice(ImageAt.SourceX, ImageAt.Form);
        return image === undefined
          ? undefined
          : { op: "sprite", image, x, y, width, height, source, sampling };
      }
      case Code.Rect: {
        const [width, height] = [numbers[ExtentAt.Width], numbers[ExtentAt.Height]];
        return {
          op: "rect",
          x: Math.min(x, x + width),
          y: Math.min(y, y + height),
          width: Math.abs(width),
          height: Math.abs(height),
        };
      }
      case Code.Path:
        return {
          op: "path",
          d: pathData(numbers),
          ...(data[start + HeaderAt.Flags] & Flag.EvenOdd ? { fill_rule: "evenodd" } : {}),
        };
      case Code.PathObject:
        return this.lack("Path2D");
      default: {
        const { text, font, metrics, left } = this.session.tape.objects[numbers[TextAt.Object]] as Label;
        const [, size = "10", unit] = /([\d.]+)(px|pt)/.exec(font) ?? [];
        this.lack(`the font ${font}, for which the built-in one stands in`);
        const baseline = y - (metrics.alphabeticBaseline ?? 0);
        return {
          op: "text",
          text,
          x: x + left,
          y: baseline,
          size: Number(size) * (unit === "pt" ? 4 / 3 : 1),
        };
      }
    }
  }

  private image(numbers: number[]): string | undefined {
    const id = numbers[ImageAt.Id];
    if (!this.images.has(id)) {
      const picture = this.session.tape.objects[numbers[ImageAt.Object]] as OffscreenCanvas;
      const { width, height } = sources.get(picture) ?? picture;
      const canvas = new OffscreenCanvas(width, height);
      const context = ownContext(canvas);
      context.drawImage(picture, 0, 0, width, height);
      try {
        context.getImageData(0, 0, 1, 1);
        this.images.set(id, { name: `image${this.images.size}`, file: canvas.convertToBlob().then(dataUri) });
      } catch {
        this.images.set(id, undefined);
      }
    }
    return this.images.get(id)?.name ?? this.lack("image from another origin");
  }
}

function penAt(data: Float64Array, at: number): Pen {
  const dashes = dashesOf(data, at);
  return {
    line_width: data[at + PenAt.Width],
    line_cap: CAPS[data[at + PenAt.Cap]],
    line_join: JOINS[data[at + PenAt.Join]],
    miter_limit: data[at + PenAt.MiterLimit],
    ...(dashes.length > 0 ? { line_dash: dashes, line_dash_offset: data[at + PenAt.DashOffset] } : {}),
  };
}

function dataUri(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}
