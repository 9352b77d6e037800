// A contender in a window of its own, where it shares no module, cache or JIT feedback with another.

import { fail } from "../assets.js";
import type { Device } from "../device.js";
import type { Contender } from "./contender.js";
import type { Entry } from "./main.js";

export class Lane {
  private constructor(
    readonly contender: Contender,
    private readonly iframe: HTMLIFrameElement,
    private readonly entry: Entry,
  ) {}

  static async open(renderer: string, scene: string): Promise<Lane> {
    const iframe = Object.assign(document.createElement("iframe"), { src: "lane.html" });
    await new Promise((resolve) => {
      iframe.addEventListener("load", resolve);
      document.body.append(iframe);
    });
    const entry = (iframe.contentWindow as { entry?: Entry } | null)?.entry ?? fail("a lane's page did not load");
    try {
      return new Lane(await entry.open(renderer, scene), iframe, entry);
    } catch (cause) {
      throw new Error(`${renderer} cannot start ${scene}: ${String(cause)}`, { cause });
    }
  }

  devices(): Device[] {
    return this.contender.canvases().map(this.entry.deviceOf);
  }

  /** The time that its timers have taken since this was last asked. */
  takeTimerMs(): number {
    return this.entry.takeTimerMs();
  }

  show(): void {
    this.iframe.contentDocument?.body.append(...this.contender.canvases());
    this.iframe.style.visibility = "visible";
  }

  hide(): void {
    this.iframe.style.visibility = "";
  }

  close(): void {
    this.contender.close?.();
    // A dropped canvas keeps its memory until the collector comes.
    for (const canvas of this.contender.canvases()) canvas.width = 0;
    this.iframe.remove();
  }
}
