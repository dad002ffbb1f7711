// Starts `nespas lsp` and `nespas dap`, which do all the work.
import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { registerDebugger } from "./debugger";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const command: string = workspace.getConfiguration("nespas").get("path", "nespas");
  context.subscriptions.push(...registerDebugger(command));
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "nespas" }));
  client = new LanguageClient("nespas", "nespas", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    client = undefined;
    void window.showErrorMessage(`Cannot run '${command} lsp'. Install nespas, or set 'nespas.path' to the program.`);
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
