// Runs nespas. The first message is its compiled module, and each later one a call. Any exception ends the worker.
import { type Call, PROJECT_FOLDER, type Reply } from "./messages";

type Nespas = Record<`_web_${Call["name"]}`, (argument: number) => number> & {
  FS: typeof FS & { mkdirTree(path: string): void };
  allocateUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _free(address: number): void;
};

declare function importScripts(address: string): void;
declare function createNespas(options: object): Promise<Nespas>;

const printed = { stdout: "", stderr: "" };

async function start(module: WebAssembly.Module): Promise<Nespas> {
  importScripts("nespas.js");
  const nespas = await createNespas({
    print: (line: string) => (printed.stdout += `${line}\n`),
    printErr: (line: string) => (printed.stderr += `${line}\n`),
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object {
      WebAssembly.instantiate(module, imports).then(done, reportError);
      return {};
    },
  });
  nespas.FS.mkdir(PROJECT_FOLDER);
  nespas.FS.chdir(PROJECT_FOLDER);
  return nespas;
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));

/** An empty folder goes too, since a file may take its name next. */
function remove({ FS }: Nespas, path: string): void {
  FS.unlink(path);
  for (let folder = folderOf(path); folder.startsWith(`${PROJECT_FOLDER}/`) && FS.readdir(folder).length === 2; folder = folderOf(folder))
    FS.rmdir(folder);
}

function takeOutput({ FS }: Nespas, path: string): Uint8Array | undefined {
  if (!FS.analyzePath(path, false).exists) return undefined;
  const bytes = FS.readFile(path);
  FS.unlink(path);
  return bytes;
}

function perform(nespas: Nespas, call: Call): Reply {
  for (const [path, bytes] of call.files) {
    if (bytes) {
      nespas.FS.mkdirTree(folderOf(path));
      nespas.FS.writeFile(path, bytes);
    } else {
      remove(nespas, path);
    }
  }
  printed.stdout = printed.stderr = "";
  const argument = nespas.allocateUTF8(call.argument);
  const result = nespas[`_web_${call.name}`](argument);
  nespas._free(argument);
  const answer = call.name === "command" ? { status: result, text: "" } : { status: 0, text: nespas.UTF8ToString(result) };
  return { ...answer, ...printed, outputs: call.outputs.map((path) => takeOutput(nespas, path)) };
}

let started: Promise<Nespas> | undefined;
onmessage = ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  if (data instanceof WebAssembly.Module) started = start(data);
  else started?.then((nespas) => postMessage(perform(nespas, data))).catch(reportError);
};
