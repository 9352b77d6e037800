// Finding a wasm file, wherever a bundler has put the code that needs it.

/** A response can be compiled as it arrives. */
type Wasm = Response | ArrayBuffer;

/** Nothing, if the server has no wasm there. Many answer with a page in place of a 404. */
async function wasmIn(response: Response): Promise<Wasm | undefined> {
  if (!response.ok) return undefined;
  if (response.headers.get("Content-Type") === "application/wasm") return response;
  const bytes = await response.arrayBuffer();
  return new TextDecoder().decode(bytes.slice(0, 4)) === "\0asm" ? bytes : undefined;
}

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** The wasm at `url`, and no other. */
export async function fetchWasm(url: string | URL): Promise<Wasm> {
  const response = await fetch(url);
  const wasm = await wasmIn(response);
  if (!wasm) throw new Error(`${response.url} is not a wasm file (status ${response.status})`);
  return wasm;
}

function addressOf(beside: () => URL): URL | undefined {
  try {
    return beside();
  } catch {
    // A bundle that is no module does not know its own address.
    return undefined;
  }
}

/**
 * The wasm beside its module. Some bundlers leave that file behind, but all follow an import, so
 * there is also a `packed` copy in a script. The package's build makes each module's bindings call this.
 */
export async function findWasm(beside: () => URL, packed: () => Promise<{ default: string }>): Promise<Wasm> {
  // This is how bundlers write an import that they have inlined. A fetch would then be a second
  // download, or a 404 in the console. A wrong guess either way still finds the wasm.
  const isInlined = String(packed).includes("Promise.resolve()");
  const url = isInlined ? undefined : addressOf(beside);
  return (url && (await wasmIn(await fetch(url)))) ?? unpack((await packed()).default);
}
