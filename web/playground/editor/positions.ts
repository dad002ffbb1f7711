// Places in a text, as the language server and the editor give them. Both count UTF-16 units.
import type { Text } from "@codemirror/state";
import type { Position, Range } from "vscode-languageserver-types";

export function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** The text may have become shorter since the server saw it. */
export function offsetOf(text: Text, position: Position): number {
  if (position.line >= text.lines) return text.length;
  const line = text.line(position.line + 1);
  return Math.min(line.from + position.character, line.to);
}

export function extentOf(text: Text, range: Range): { from: number; to: number } {
  return { from: offsetOf(text, range.start), to: offsetOf(text, range.end) };
}
