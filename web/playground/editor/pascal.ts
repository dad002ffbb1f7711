// How Pascal is coloured and indented. The colours themselves are in the style sheet.
import { indentService, indentUnit, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";

const KEYWORDS = new Set(
  `absolute and array asm begin case const div do downto else end finalization for forward function goto if implementation in
   initialization inline interface label mod nil not object of or otherwise overload packed private procedure program public record
   repeat set shl shr then to type unit until uses var while with xor`.split(/\s+/));
const TYPES = new Set("boolean byte cardinal char fixed integer longint longword pointer shortfixed shortint smallint string word".split(" "));

interface State {
  /** What ends the comment or directive that is open. */
  closer?: string;
  kind: string;
}

function token(stream: StringStream, state: State): string | null {
  if (!state.closer) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^'[^']*'?|^#\$?\w+/)) return "string";
    if (stream.match(/^\$[\da-f]+|^%[01]+|^\d+(\.\d+)?/i)) return "number";
    if (stream.match(/^&?[a-z_]\w*/i)) return kindOfWord(stream.current().toLowerCase());
    if (!stream.match(/^(\{|\(\*)\$?/)) {
      stream.next();
      return null;
    }
    state.closer = stream.current().startsWith("{") ? "}" : "*)";
    state.kind = stream.current().endsWith("$") ? "meta" : "comment";
  }
  if (stream.skipTo(state.closer) && stream.match(state.closer)) state.closer = undefined;
  else stream.skipToEnd();
  return state.kind;
}

function kindOfWord(word: string): string | null {
  if (KEYWORDS.has(word)) return "keyword";
  if (TYPES.has(word)) return "typeName";
  return word === "true" || word === "false" ? "number" : word === "nes" ? "namespace" : null;
}

/** A line stands further in after a word that opens a block, and `end` or `until` comes back out. */
const indentation = indentService.of((context, offset) => {
  const line = context.lineAt(offset, 1);
  let above = context.lineAt(Math.max(0, context.simulatedBreak === offset ? offset : line.from - 1), -1);
  while (!above.text.trim() && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const opens = /\b(begin|repeat|record|of|var|const|type|asm)\s*$/i.test(above.text);
  const closes = /^\s*(end|until)\b/i.test(line.text);
  return Math.max(0, context.lineIndent(above.from, -1) + context.unit * (Number(opens) - Number(closes)));
});

const languageData = { commentTokens: { line: "//" }, indentOnInput: /^\s*(end[;.]|until )$/i };

export const pascal: Extension = [
  indentation,
  indentUnit.of("  "),
  StreamLanguage.define<State>({ name: "pascal", startState: () => ({ kind: "comment" }), token, languageData }),
  syntaxHighlighting(classHighlighter),
];
