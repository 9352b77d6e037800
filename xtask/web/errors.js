// @ts-check
// The server puts this before a page's own scripts. It forwards what goes wrong to the terminal.
{
  /** @type {(endpoint: string, body: string) => void} */
  const send = (endpoint, body) => void fetch(`/harness/${endpoint}`, { method: "POST", body });
  /** @type {(error: unknown) => string} */
  const explain = (error) => (error instanceof Error ? `${error}\n${error.stack}` : String(error));

  // A script that fails to load tells only the listeners that capture.
  addEventListener("error", (event) => {
    if (event instanceof ErrorEvent) {
      send("error", `${explain(event.error ?? event.message)} (${event.filename}:${event.lineno})`);
    } else if (/** @type {Event} */ (event).target instanceof HTMLScriptElement) {
      send("error", "a script, or a module that it imports, did not load");
    }
  }, true);
  addEventListener("unhandledrejection", (event) => send("error", explain(event.reason)));

  for (const level of /** @type {const} */ (["error", "warn"])) {
    const original = console[level];
    console[level] = (...parts) => {
      original(...parts);
      send("log", `console.${level}: ${parts.map(explain).join(" ")}`);
    };
  }
}
