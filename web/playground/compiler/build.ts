// Building a program, and running the other commands on one.
import type { Diagnostic } from "vscode-languageserver-types";
import { type Files, type Project, toText } from "../project/project";
import { BUILT_ROM, type Reply } from "./messages";
import { type Nespas, uriOf } from "./nespas";

export interface Built {
  /** Absent after errors. */
  rom?: Uint8Array;
  /** For the language server. */
  result: string;
}

export async function build(nespas: Nespas, main: string, files: Files): Promise<Built> {
  const order = JSON.stringify({ main: uriOf(main), texts: {}, relatedInformation: false });
  const { text, outputs: [rom] } = await nespas.call("build", order, files, [BUILT_ROM]);
  return { rom, result: text };
}

export function firstError(built: Built): string {
  const { diagnostics } = JSON.parse(built.result) as { diagnostics: Record<string, Diagnostic[]> };
  return Object.values(diagnostics).flat().find((diagnostic) => diagnostic.severity === 1)?.message ?? "";
}

/** A program of NES Pascal 0.5 names its assets by flags, which a file beside it holds. */
function flagsOf(project: Project): string[] {
  const text = toText(project.files.get(project.main.replace(/[^/]*$/, "flags")));
  return (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(^|=)(["'])(.*)\2$/, "$1$3"));
}

/** Throws what the command printed if it gave neither `output` nor a report. `subject.main` may be a ROM. */
export async function runCommand(nespas: Nespas, subject: Project, words: string[], output: string): Promise<Reply> {
  const line = [...words, ...flagsOf(subject), "--", subject.main];
  const reply = await nespas.call("command", JSON.stringify(line), subject.files, [output]);
  if (reply.status && !reply.outputs[0] && !reply.stdout.startsWith("{")) throw new Error(reply.stderr);
  return reply;
}
