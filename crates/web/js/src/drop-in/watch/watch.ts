// A draw is made some time after its call, and must show its source, its paint and its path as they
// were then. So each of those is watched, and the draws that wait on it are made before it changes.

import { Recent } from "../../recent.js";

let lastId = 0;
const strings = new Recent<number>(1024);

/** A number that is never given again. */
export function freshId(): number {
  return ++lastId;
}

/** The same number for as long as `text` stays in use. */
export function idOfString(text: string): number {
  return strings.get(text) ?? strings.set(text, freshId());
}

/** Stands for the draws on one tape. Once they are made it is void, and keeps no canvas alive. */
export interface Ticket {
  holder: { flush(): void } | undefined;
}

export class Watch {
  /** What its bakes are known by. Each write brings a new one. */
  id = freshId();
  /** That of the last tape to use it since it was written to. */
  ticket: Ticket | undefined = undefined;
  private others: Set<Ticket> | undefined = undefined;

  /** Takes note that a draw waits on it. */
  use(ticket: Ticket): void {
    if (this.ticket?.holder && this.ticket !== ticket) this.share(this.ticket);
    this.ticket = ticket;
  }

  beforeWrite(): void {
    const { ticket, others } = this;
    this.ticket = this.others = undefined;
    ticket?.holder?.flush();
    if (others) for (const other of others) other.holder?.flush();
    this.id = freshId();
  }

  private share(ticket: Ticket): void {
    const others = (this.others ??= new Set());
    for (const oldest of others) {
      if (oldest.holder) break;
      others.delete(oldest);
    }
    others.add(ticket);
  }
}
