// Stands in for `import.meta.url` in the plain script, which is no module.

// It is known only while the script first runs, and never in a worker.
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
// A CDN serves the script under the package's bare name, which is also the folder of its files.
const url = script?.src.replace(/\/prebake(@[^/]+)?$/, "$&/") || location.href;

export { url as "import.meta.url" };
