// Stands in for the xtask's harness when the benchmark runs in a frame of the demo.

export type Message = { progress: string } | { error: string } | { result: unknown };

function tell(message: Message): void {
  parent.postMessage(message, location.origin);
}

document.documentElement.dataset["reporting"] = "true";
// A script that fails to load tells only the listeners that capture.
addEventListener("error", ({ message }) => tell({ error: message ?? "a script did not load" }), true);
addEventListener("unhandledrejection", ({ reason }) => tell({ error: String(reason) }));

export async function progress(line: string): Promise<void> {
  tell({ progress: line });
  // Lets the page show it.
  await new Promise((resolve) => setTimeout(resolve, 20));
}

export async function finish(result: unknown): Promise<void> {
  tell({ result });
}

/** Pictures are checked, but not kept. */
export async function save(): Promise<void> {}
