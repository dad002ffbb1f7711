import { commands, debug, DebugAdapterExecutable, type DebugConfiguration, type Disposable, EvaluatableExpression, languages,
  type Position, Range, type TextDocument, window, type WorkspaceFolder } from "vscode";

/** F5 without a launch.json gives an empty configuration. */
function completeConfiguration(folder: WorkspaceFolder | undefined, given: DebugConfiguration): DebugConfiguration | undefined {
  const document = window.activeTextEditor?.document;
  const program = given.program ?? (document?.languageId === "nespas" && !document.isUntitled ? document.fileName : undefined);
  if (!program) {
    void window.showErrorMessage("Open one of the game's Pascal files, or save this one, and start again.");
    return undefined;
  }
  return { cwd: folder?.uri.fsPath, ...given, type: "nespas", request: "launch", name: given.name ?? "nespas", program };
}

/** Pointing at the Y of `Rocks[N].Y` means all of that. */
function expressionAt(document: TextDocument, position: Position): EvaluatableExpression | undefined {
  const word = document.getWordRangeAtPosition(position, /[A-Za-z_]\w*/);
  if (!word) return undefined;
  const before = document.lineAt(position).text.slice(0, word.start.character);
  const owner = /(?:[A-Za-z_]\w*(?:\[(?:[^[\]]|\[[^[\]]*\])*\]|\^)*\.)*$/.exec(before)?.[0] ?? "";
  return new EvaluatableExpression(new Range(word.start.translate(0, -owner.length), word.end));
}

export function registerDebugger(command: string): Disposable[] {
  return [
    debug.registerDebugConfigurationProvider("nespas", { resolveDebugConfiguration: completeConfiguration }),
    debug.registerDebugAdapterDescriptorFactory("nespas", {
      createDebugAdapterDescriptor: () => new DebugAdapterExecutable(command, ["dap"]),
    }),
    languages.registerEvaluatableExpressionProvider("nespas", { provideEvaluatableExpression: expressionAt }),
    ...["nextFrame", "previousFrame"].map((request) =>
      commands.registerCommand(`nespas.${request}`, () => debug.activeDebugSession?.customRequest(request, { threadId: 1 }))),
  ];
}
