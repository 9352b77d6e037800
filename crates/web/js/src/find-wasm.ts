// Finding a wasm file, wherever a bundler has put the code that needs it.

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
async function download(url: string | URL): Promise<ArrayBuffer | Error> {
  const abort = new AbortController();
  const response = await unlessStalled(fetch(url, { signal: abort.signal }), abort);
  const [reader, chunks] = [response.ok ? response.body?.getReader() : undefined, [] as BlobPart[]];
  const next = async (): Promise<void> => {
    const chunk = reader && (await unlessStalled(reader.read(), abort)).value;
    return chunk && (chunks.push(chunk), next());
  };
  await next();
  const bytes = await new Blob(chunks).arrayBuffer();
  const isWasm = new TextDecoder().decode(bytes.slice(0, 4)) === "\0asm";
  return isWasm ? bytes : new Error(`${response.url} is not a wasm file (status ${response.status})`);
}

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** The wasm at `url`, and no other. */
export async function fetchWasm(url: string | URL): Promise<ArrayBuffer> {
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
export async function findWasm(
  beside: () => URL,
  packed: () => Promise<{ default: string }>,
): Promise<ArrayBuffer> {
  // This is how bundlers write an import that they have inlined. A fetch would then be a second
  // download, or a 404 in the console. A wrong guess either way still finds the wasm.
  const isInlined = String(packed).includes("Promise.resolve()");
  const url = isInlined ? undefined : addressOf(beside);
  const wasm = url && (await download(url));
  return wasm instanceof ArrayBuffer ? wasm : unpack((await unlessStalled(packed())).default);
}
