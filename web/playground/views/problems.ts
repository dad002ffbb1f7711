// The list of errors and warnings. Each leads to its line.
import type { Diagnostic, Position } from "vscode-languageserver-types";
import { find, make } from "../../player/dom";

export type GoTo = (path: string, position: Position) => void;

export function showProblems(byPath: Map<string, Diagnostic[]>, goTo: GoTo): void {
  const rows = [...byPath].flatMap(([path, diagnostics]) => diagnostics.map(({ range, severity, code, message }) =>
    make("button", { type: "button", className: `finding ${severity === 1 ? "error" : "warning"}`, onclick: () => goTo(path, range.start) },
      make("b", {}, `${path}:${range.start.line + 1}`), make("small", {}, ` ${severity === 1 ? "error" : "warning"} ${code}`), make("p", {}, message))));
  find("#problems").replaceChildren(...(rows.length ? rows : [make("p", { className: "empty" }, "No errors and no warnings.")]));
  find("#problem-count").textContent = rows.length ? String(rows.length) : "";
}
