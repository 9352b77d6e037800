// Some libraries are published only as classic scripts.

/** Runs the script that the import map has under `name`, and returns the global that it sets. */
export async function loadClassic<Library>(name: string, global: string): Promise<Library> {
  const script = Object.assign(document.createElement("script"), { src: import.meta.resolve(name) });
  await new Promise((resolve, reject) => {
    script.addEventListener("load", resolve);
    script.addEventListener("error", () => reject(new Error(`cannot load ${name}`)));
    document.head.append(script);
  });
  return Reflect.get(window, global) as Library;
}
