// Loads the module that its script tag names, and tells the visitor if that fails or later throws.

import { element, messageOf } from "./dom.js";

function stopped(cause: string): void {
  element("status").textContent = `The demo has stopped. ${cause}`;
}

addEventListener("error", ({ message }) => stopped(message));
try {
  await import(document.querySelector<HTMLScriptElement>("script[data-page]")?.dataset["page"] ?? "");
} catch (error) {
  stopped(messageOf(error));
  throw error;
}
