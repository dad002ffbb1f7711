// Fetches the two modules of WebAssembly: the compiler, and the console that plays.
import { download } from "../project/samples";

declare const COMPILER_BYTES: number;

export interface Modules {
  compiler: WebAssembly.Module;
  console: WebAssembly.Module;
}

/** The type is set here because not every host knows it. */
async function compile(address: string, onBytes: (count: number) => void): Promise<WebAssembly.Module> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const body = (await download(address)).body?.pipeThrough(counter);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

export async function loadModules(onProgress: (fraction: number) => void): Promise<Modules> {
  let loaded = 0;
  const [compiler, console] = await Promise.all([
    compile("nespas.wasm", (count) => onProgress((loaded += count) / COMPILER_BYTES)),
    compile("console.wasm", () => undefined),
  ]);
  return { compiler, console };
}
