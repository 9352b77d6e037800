// Saving a frame as a scene file. This is fetched only when it is asked for.

import { BLENDS, CAPS, Code, JOINS, Rule } from "../codes.js";
import { hex } from "../color.js";
import type { Capture } from "./controls.js";
import { pathData } from "./path-data.js";
import type { Session } from "./session.js";
import type { Source } from "./sources.js";
import { HEADER } from "./tape.js";

type Command = Record<string, unknown>;

export async function capture(session: Session, draw?: () => void): Promise<Capture> {
  const writer = new Writer(session);
  session.endFrame();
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

class Writer {
  hasBegun = false;
  private commands: Command[] = [];
  private background: string | undefined;
  private readonly images = new Map<Source, { name: string; file: Promise<string> } | undefined>();
  private readonly unsaved = new Map<string, number>();

  constructor(private readonly session: Session) {}

  /** Takes in a draw that passed through, or else the tape. */
  take(passed: string | undefined): void {
    this.hasBegun = true;
    if (passed !== undefined) return this.lack(passed);
    const { data, length, clearAlpha, clearRgb } = this.session.tape;
    if (clearAlpha >= 0)
      [this.commands, this.background] = [[], clearAlpha > 0 ? hex(clearRgb) : "transparent"];
    const open = [this.commands];
    let clip: number[] | undefined;
    for (let at = 0; at < length;) {
      const code = data[at] as Code;
      const into = open.at(-1)!;
      if (code >= Code.Sprite) {
        const [command, next] = this.command(data, at);
        if (command) into.push(clip ? { op: "clip", rect: clip, commands: [command] } : command);
        at = next;
        continue;
      }
      if (code === Code.Open) into.push({ op: "group", commands: open[open.push([]) - 1] });
      else if (code === Code.Close) open.pop();
      else if (code !== Code.Skip) clip = code === Code.Clip ? [...data.subarray(at + 1, at + 5)] : undefined;
      at += code === Code.Clip ? 5 : 1;
    }
  }

  async finish(): Promise<Capture> {
    const { width, height, snap } = this.session;
    const images: Record<string, string> = {};
    const saved = [...this.images.values()].filter((image) => image !== undefined);
    await Promise.all(saved.map(async ({ name, file }) => (images[name] = await file)));
    if (this.background === undefined) this.lack("pixels kept from earlier frames");
    const scene = {
      version: 1,
      width,
      height,
      snap,
      background: this.background,
      images,
      frames: [this.commands],
    };
    return {
      scene: JSON.stringify(scene),
      unsaved: [...this.unsaved].map(([cause, count]) => ({ cause, count })),
    };
  }

  private lack(cause: string): void {
    this.unsaved.set(cause, (this.unsaved.get(cause) ?? 0) + 1);
  }

  /** The command for the draw at `at`, if it can be saved, and where the next code is. */
  private command(data: Float64Array, at: number): [Command | undefined, number] {
    const [code, a, b, c, d, e, f, x, y, alpha, blend, paint] = data.subarray(at, (at += HEADER));
    const next = (count: number): number[] => [...data.subarray(at, (at += count))];
    let style: Command = { fill: hex(paint) };
    if (code >= Code.Stroked) {
      const [width, cap, join, limit, offset, count] = next(6);
      style = {
        stroke: hex(paint),
        line_width: width,
        line_cap: CAPS[cap],
        line_join: JOINS[join],
        miter_limit: limit,
      };
      if (count > 0) style = { ...style, line_dash: next(count), line_dash_offset: offset };
    }
    let command: Command | undefined;
    switch ((code % Code.Stroked) as Code) {
      case Code.Sprite: {
        const [width, height, ...source] = next(6);
        const [sampling, image] = [next(1)[0] ? "linear" : "nearest", this.image(paint)];
        command =
          image === undefined ? undefined : { op: "sprite", image, x, y, width, height, source, sampling };
        break;
      }
      case Code.Rect:
        command = { op: "rect", x, y, width: next(1)[0], height: next(1)[0], ...style };
        break;
      case Code.Circle:
        command = { op: "circle", x, y, radius: next(1)[0], ...style };
        break;
      case Code.Path: {
        const [rule, count] = next(2);
        command = {
          op: "path",
          d: pathData(next(count)),
          ...style,
          ...(rule === Rule.EvenOdd ? { fill_rule: "evenodd" } : {}),
        };
        break;
      }
      default: {
        const { text, font, metrics, align } = this.session.tape.labels[next(7)[0]];
        const [, size = "10", unit] = /([\d.]+)(px|pt)/.exec(font) ?? [];
        const share = align === "center" ? 0.5 : align === "right" || align === "end" ? 1 : 0;
        const [left, baseline] = [x - metrics.width * share, y - (metrics.alphabeticBaseline ?? 0)];
        command = {
          op: "text",
          text,
          x: left,
          y: baseline,
          size: Number(size) * (unit === "pt" ? 4 / 3 : 1),
          ...style,
        };
        this.lack(`the font ${font}, for which the built-in one stands in`);
      }
    }
    return [command && { ...command, transform: [a, b, c, d, e, f], alpha, blend: BLENDS[blend] }, at];
  }

  private image(id: number): string | undefined {
    const source = this.session.sources.withId(id)!;
    if (!this.images.has(source)) {
      const canvas = new OffscreenCanvas(source.width, source.height);
      const context = canvas.getContext("2d")!;
      context.drawImage(source.picture, 0, 0);
      try {
        context.getImageData(0, 0, 1, 1);
        this.images.set(source, {
          name: `image${this.images.size}`,
          file: canvas.convertToBlob().then(dataUri),
        });
      } catch {
        this.images.set(source, undefined);
      }
    }
    const name = this.images.get(source)?.name;
    if (name === undefined) this.lack("image from another origin");
    return name;
  }
}

function dataUri(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
}
