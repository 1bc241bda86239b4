import start from "./endomul.js";

/** Starts the module with SIMD if the engine can compile it. `read` takes a URL to its bytes. */
export async function load(read) {
  let module;
  try {
    module = await WebAssembly.compile(await read(new URL("simd.wasm", import.meta.url)));
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    module = await WebAssembly.compile(await read(new URL("plain.wasm", import.meta.url)));
  }
  await start({ module_or_path: module });
}
