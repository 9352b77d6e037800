// Small helpers for the page. Text is only ever set as text.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export type Cell = string | Node;

export function table(head: string[], rows: Cell[][]): HTMLTableElement {
  const made = document.createElement("table");
  const titles = head.map((textContent) => Object.assign(document.createElement("th"), { textContent }));
  made.createTHead().insertRow().append(...titles);
  const body = made.createTBody();
  for (const cells of rows) {
    const row = body.insertRow();
    for (const cell of cells) row.insertCell().append(cell);
  }
  return made;
}

export function note(textContent: string): HTMLElement {
  return Object.assign(document.createElement("p"), { textContent });
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
