// A contender in a window of its own, where it shares no module, cache or JIT feedback with another.

import { fail } from "../assets.js";
import type { Device } from "../device.js";
import type { Contender } from "./contender.js";
import type { Entry } from "./main.js";

export class Lane {
  private constructor(
    readonly contender: Contender,
    readonly iframe: HTMLIFrameElement,
    private readonly entry: Entry,
  ) {}

  /** With `overlay`, the drop-in colours each draw of a library's program by how it was made. */
  static async open(renderer: string, scene: string, parent = document.body, overlay = false): Promise<Lane> {
    const src = new URL("../lane.html", import.meta.url).href;
    const iframe = Object.assign(document.createElement("iframe"), { src, title: renderer, tabIndex: -1 });
    await new Promise((resolve) => {
      iframe.addEventListener("load", resolve);
      parent.append(iframe);
    });
    try {
      const entry = (iframe.contentWindow as { entry?: Entry } | null)?.entry ?? fail("its page did not load");
      return new Lane(await entry.open(renderer, scene, overlay), iframe, entry);
    } catch (cause) {
      iframe.remove();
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
