// Whether this browser has each GPU interface.

export async function hasWebGpu(): Promise<boolean> {
  return Boolean(await (navigator as { gpu?: { requestAdapter(): unknown } }).gpu?.requestAdapter());
}

export async function hasWebGl2(): Promise<boolean> {
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null;
}
