// One worker that runs nespas, a call at a time. If it crashes or hangs, the call fails and the next gets a new worker.
import type { Files } from "../project/project";
import { type Call, PROJECT_FOLDER, type Reply } from "./messages";

const PATIENCE_SECONDS = 120;

export const uriOf = (path: string): string => `file://${PROJECT_FOLDER}/${path.split("/").map(encodeURIComponent).join("/")}`;
export const pathOf = (uri: string): string => decodeURIComponent(uri).replace(`file://${PROJECT_FOLDER}/`, "");

export class Nespas {
  private worker?: Worker;
  /** The files that the worker has. */
  private sent: Files = new Map();
  private last: Promise<unknown> = Promise.resolve();
  private failCall?: (cause: string) => void;

  constructor(private readonly module: WebAssembly.Module) {}

  /** The worker sees `files` as they are now, in its working folder. */
  call(name: Call["name"], argument: string, files: Files, outputs: string[] = []): Promise<Reply> {
    const snapshot = new Map(files);
    const reply = this.last.then(() => this.send({ name, argument, files: this.changesTo(snapshot), outputs }));
    this.last = reply.catch(() => undefined);
    return reply;
  }

  /** Fails the call that is under way. */
  interrupt(): void {
    this.failCall?.("it was interrupted");
  }

  private changesTo(files: Files): Call["files"] {
    const gone = [...this.sent.keys()].filter((path) => !files.has(path)).map((path) => [path, null] as const);
    const changed = [...files].filter(([path, bytes]) => this.sent.get(path) !== bytes);
    this.sent = files;
    return [...gone, ...changed].map(([path, bytes]) => [`${PROJECT_FOLDER}/${path}`, bytes]);
  }

  private send(call: Call): Promise<Reply> {
    if (!this.worker) (this.worker = new Worker("worker.js")).postMessage(this.module);
    const worker = this.worker;
    let timer: number;
    return new Promise<Reply>((resolve, reject) => {
      const fail = (this.failCall = (cause: string): void => {
        worker.terminate();
        this.worker = undefined;
        this.sent = new Map();
        reject(new Error(`The compiler stopped: ${cause}.`));
      });
      timer = window.setTimeout(() => fail(`it took over ${PATIENCE_SECONDS} seconds`), PATIENCE_SECONDS * 1000);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        fail(/call stack|recursion/.test(event.message) ? "the program is nested too deeply for a browser" : event.message || "it could not be loaded");
      };
      worker.postMessage(call);
    }).finally(() => {
      clearTimeout(timer);
      this.failCall = undefined;
    });
  }
}
