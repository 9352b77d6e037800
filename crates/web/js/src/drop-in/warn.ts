const given = new Set<string>();

/** A page may have hundreds of canvases, and one warning tells it as much. */
export function warnOnce(message: string, ...causes: unknown[]): void {
  if (!given.has(message)) console.warn(`prebake: ${message}`, ...causes);
  given.add(message);
}
