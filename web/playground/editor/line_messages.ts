// The first words of each error, at the end of its line, so that it can be read without pointing at it.
import { forEachDiagnostic } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

function messages(state: EditorState): DecorationSet {
  const byLine = new Map<number, Decoration>();
  forEachDiagnostic(state, ({ severity, message }, from) => {
    const start = state.doc.lineAt(from).from;
    if (severity === "error" && !byLine.has(start)) byLine.set(start, Decoration.line({ attributes: { "data-error": message.split("\n")[0] } }));
  });
  return Decoration.set([...byLine].map(([start, decoration]) => decoration.range(start)), true);
}

export const lineMessages: Extension = EditorView.decorations.of((view) => messages(view.state));
