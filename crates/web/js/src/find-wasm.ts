// Finding a wasm file, wherever a bundler has put the code that needs it.

/** A response can be compiled as it arrives. */
type Wasm = Response | ArrayBuffer;

/** A download has stalled once nothing has come for this long. */
const STALL_MS = 10_000;

async function unlessStalled<T>(arrival: Promise<T>, abort?: AbortController): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stall = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`the download stalled for ${STALL_MS / 1000} s`));
      abort?.abort();
    }, STALL_MS);
  });
  return Promise.race([arrival, stall]).finally(() => clearTimeout(timer));
}

/** The wasm at `url`, or else why the server has none there. Many answer with a page in place of a 404. */
async function download(url: string | URL): Promise<Wasm | Error> {
  const abort = new AbortController();
  const response = await unlessStalled(fetch(url, { signal: abort.signal }), abort);
  const refusal = new Error(`${response.url} is not a wasm file (status ${response.status})`);
  if (!response.ok || !response.body) return refusal;
  const reader = response.body.getReader();
  async function pull(stream: ReadableStreamDefaultController): Promise<void> {
    const { done, value } = await unlessStalled(reader.read(), abort);
    if (done) stream.close();
    else stream.enqueue(value);
  }
  const guarded = new Response(new ReadableStream({ pull }), response);
  if (response.headers.get("Content-Type") === "application/wasm") return guarded;
  const bytes = await guarded.arrayBuffer();
  return new TextDecoder().decode(bytes.slice(0, 4)) === "\0asm" ? bytes : refusal;
}

/** The wasm that the package's build has packed into a script. */
export function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** The wasm at `url`, and no other. */
export async function fetchWasm(url: string | URL): Promise<Wasm> {
  const wasm = await download(url);
  if (wasm instanceof Error) throw wasm;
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
  const wasm = url && (await download(url));
  return wasm && !(wasm instanceof Error) ? wasm : unpack((await unlessStalled(packed())).default);
}
