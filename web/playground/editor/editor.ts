// The text editor. Each file keeps its own cursor and history while another is shown.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import type { Position } from "vscode-languageserver-types";
import type { Language } from "../compiler/language";
import { pathOf } from "../compiler/nespas";
import { isSource, toBytes, toText } from "../project/project";
import { assistance } from "./assistance";
import "./editor.css";
import { lineMessages } from "./line_messages";
import { pascal } from "./pascal";
import { extentOf, offsetOf } from "./positions";
import { refreshSwatches, swatches } from "./swatches";

export interface EditorEvents {
  edited(path: string, bytes: Uint8Array): void;
  goTo(path: string, position: Position): void;
}

export class Editor {
  private readonly view: EditorView;
  private path = "";
  /** With the bytes that each state's text stands for. */
  private readonly states = new Map<string, { state: EditorState; bytes: Uint8Array }>();

  constructor(parent: HTMLElement, private readonly language: Language, private readonly events: EditorEvents) {
    this.view = new EditorView({ parent });
  }

  forgetAll(): void {
    this.states.clear();
    this.path = "";
  }

  show(path: string, bytes: Uint8Array): void {
    const kept = this.states.get(path);
    if (path === this.path && kept?.bytes === bytes) return;
    const anchor = kept?.state.selection.main.head ?? 0;
    const state = kept?.bytes === bytes ? kept.state : EditorState.create({ doc: toText(bytes), extensions: this.extensions(path) });
    this.states.set((this.path = path), { state, bytes });
    this.view.setState(state);
    this.view.dispatch({ selection: { anchor: Math.min(anchor, state.doc.length) }, scrollIntoView: true });
    this.showDiagnostics();
    this.showSwatches();
  }

  moveTo(position: Position): void {
    const anchor = offsetOf(this.view.state.doc, position);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  showDiagnostics(): void {
    const diagnostics = (this.language.diagnostics.get(this.path) ?? []).map(({ range, severity, message, code }): Diagnostic =>
      ({ ...extentOf(this.view.state.doc, range), severity: severity === 1 ? "error" : "warning", message, source: String(code) }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  showSwatches(): void {
    if (isSource(this.path)) void refreshSwatches(this.view, this.language, this.path);
  }

  /** Tab is left to move the focus, so that the keyboard is never trapped here. */
  private extensions(path: string): Extension {
    const keepState = EditorView.updateListener.of(({ state, docChanged }) => {
      const kept = this.states.get(path);
      if (!kept) return;
      kept.state = state;
      if (docChanged) this.events.edited(path, (kept.bytes = toBytes(state.doc.toString())));
    });
    const forPascal = (): Extension => [
      pascal, indentOnInput(), lintGutter(), lineMessages, swatches(this.language),
      assistance(this.language, path, (place) => this.events.goTo(pathOf(place.uri), place.range.start)),
    ];
    return [
      keepState, isSource(path) ? forPascal() : [],
      lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), drawSelection(), history(), bracketMatching(),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": path }),
      // A dropped file joins the project. It is not pasted into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ];
  }
}
