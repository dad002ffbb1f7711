// The client of our language server, which has a worker to itself so that a build never holds up a completion.
import type { Color, CompletionList, Diagnostic, Position } from "vscode-languageserver-types";
import { isSource, type Project, toBytes, toText } from "../project/project";
import { type Nespas, pathOf, uriOf } from "./nespas";

interface Message {
  id?: number;
  method?: string;
  params?: object;
  result?: unknown;
}

const CAPABILITIES = { textDocument: { signatureHelp: { signatureInformation: { parameterInformation: { labelOffsetSupport: true } } } } };
const SCRATCH_PATH = ".scratch.pas";

function framed(message: Message): string {
  const json = JSON.stringify({ jsonrpc: "2.0", ...message });
  return `Content-Length: ${toBytes(json).length}\r\n\r\n${json}`;
}

const opening = (path: string, text: string): Message =>
  ({ method: "textDocument/didOpen", params: { textDocument: { uri: uriOf(path), text } } });
const closing = (path: string): Message => ({ method: "textDocument/didClose", params: { textDocument: { uri: uriOf(path) } } });

export class Language {
  readonly diagnostics = new Map<string, Diagnostic[]>();
  /** The console's 64 colours. */
  palette: Color[] = [];
  onDiagnostics: () => void = () => undefined;
  /** The texts that the server has open, or nothing while it has not started. */
  private opened?: Map<string, Uint8Array>;

  constructor(private readonly nespas: Nespas, private readonly current: () => { project: Project; shown: string }) {}

  /** Brings the server up to date, which makes it publish diagnostics. */
  async sync(): Promise<void> {
    await this.exchange([]);
  }

  /** Gives undefined if the server has no answer. */
  async ask<Result>(method: string, path: string, position?: Position): Promise<Result | undefined> {
    const params = { textDocument: { uri: uriOf(path) }, position };
    return ((await this.exchange([{ id: 1, method: `textDocument/${method}`, params }])) ?? undefined) as Result | undefined;
  }

  /** What could be typed at the end of the first line of a program that is not in the project. */
  async namesAfter(line: string, rest: string): Promise<string[]> {
    const params = { textDocument: { uri: uriOf(SCRATCH_PATH) }, position: { line: 0, character: line.length } };
    const request = { id: 1, method: "textDocument/completion", params };
    const list = await this.exchange([opening(SCRATCH_PATH, `${line}\n${rest}`), request, closing(SCRATCH_PATH)]);
    return (list as CompletionList | undefined)?.items.map((item) => item.label) ?? [];
  }

  /** The result must be that of the files as they are now. It adds the costs, and what only a whole build finds. */
  async finishBuild(result: string): Promise<void> {
    void this.sync();
    await this.call("finish_build", result);
  }

  private updates(): Message[] {
    const { project, shown } = this.current();
    const messages: Message[] = this.opened ? [] : [{ id: 0, method: "initialize", params: { capabilities: CAPABILITIES } }];
    const before = this.opened ?? new Map<string, Uint8Array>();
    this.opened = new Map([...project.files].filter(([path]) => path === project.main || (path === shown && isSource(path))));
    for (const path of before.keys()) if (!this.opened.has(path)) messages.push(closing(path));
    // To our server, opening a document again is changing it.
    for (const [path, bytes] of this.opened) if (before.get(path) !== bytes) messages.push(opening(path, toText(bytes)));
    return messages;
  }

  private async exchange(messages: Message[]): Promise<unknown> {
    const replies = await this.call("serve", [...this.updates(), ...messages].map(framed).join(""));
    return replies.find((reply) => reply.id === 1)?.result;
  }

  /** A crash here is also the build's, which reports it. */
  private async call(name: "serve" | "finish_build", argument: string): Promise<Message[]> {
    const reply = await this.nespas.call(name, argument, this.current().project.files).catch(() => undefined);
    if (!reply) {
      this.opened = undefined;
      this.diagnostics.clear();
    }
    const replies = (reply?.text ?? "").split(/Content-Length: \d+\r\n\r\n/).slice(1).map((json) => JSON.parse(json) as Message);
    replies.forEach((message) => this.receive(message));
    if (!reply || replies.some((message) => message.method === "textDocument/publishDiagnostics")) this.onDiagnostics();
    return replies;
  }

  private receive(message: Message): void {
    if (message.id === 0) {
      this.palette = (message.result as { capabilities: { experimental: { nesPalette: Color[] } } }).capabilities.experimental.nesPalette;
    } else if (message.method === "textDocument/publishDiagnostics") {
      const { uri, diagnostics } = message.params as { uri: string; diagnostics: Diagnostic[] };
      this.diagnostics.set(pathOf(uri), diagnostics);
    }
  }
}
