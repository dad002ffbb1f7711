// Completion, hover, the heading of the call being typed, and going to a declaration: all answered by the language server.
import { autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { CompletionItem, CompletionList, Hover, Location, MarkupContent, SignatureHelp } from "vscode-languageserver-types";
import { make } from "../../player/dom";
import type { Language } from "../compiler/language";
import { positionOf } from "./positions";

/** From the protocol's numbers to the editor's icons. */
const KINDS: Record<number, string> = { 2: "method", 3: "function", 5: "property", 6: "variable", 9: "namespace", 13: "enum", 14: "keyword", 20: "constant", 21: "constant" };
const COLOR_KIND = 16;

/** We ask for plain text, whose first paragraph is the declaration. */
const textOf = (content?: string | MarkupContent): string => (typeof content === "object" ? content.value : (content ?? ""));

function completionOf(item: CompletionItem, rank: number): Completion {
  const info = textOf(item.documentation);
  const type = item.kind === COLOR_KIND ? "color" : (KINDS[item.kind ?? 0] ?? "type");
  return { label: item.label, detail: item.detail, info: info || undefined, type, boost: -Math.min(rank, 99) };
}

function completion(language: Language, path: string): Extension {
  const complete = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const word = context.matchBefore(/[$&]?\w*/);
    if (!word || (!context.explicit && !/^[$&a-z_]/i.test(word.text) && !context.matchBefore(/[a-z_\]^]\w*\./i))) return null;
    const list = await language.ask<CompletionList>("completion", path, positionOf(context.state.doc, context.pos));
    return list ? { from: word.from, options: list.items.map(completionOf), validFor: list.isIncomplete ? undefined : /^[$&]?\w*$/ } : null;
  };
  const chip = ({ type, info }: Completion): Node | null => {
    if (type !== "color" || typeof info !== "string") return null;
    const element = make("span", { className: "swatch" });
    element.style.backgroundColor = info;
    return element;
  };
  return autocompletion({ override: [complete], addToOptions: [{ render: chip, position: 30 }] });
}

function hover(language: Language, path: string): Extension {
  return hoverTooltip(async (view, offset) => {
    const answer = await language.ask<Hover>("hover", path, positionOf(view.state.doc, offset));
    if (!answer) return null;
    const [heading, ...paragraphs] = textOf(answer.contents as MarkupContent).split("\n\n");
    const dom = make("div", { className: "explanation" }, make("code", {}, heading), ...paragraphs.map((text) => make("p", {}, text)));
    const word = view.state.wordAt(offset);
    return { pos: word?.from ?? offset, end: word?.to, above: true, create: () => ({ dom }) };
  });
}

const setHeading = StateEffect.define<Tooltip | null>();

const headingField = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, change) {
    for (const effect of change.effects) if (effect.is(setHeading)) return effect.value;
    if (tooltip && change.docChanged) return { ...tooltip, pos: change.changes.mapPos(tooltip.pos) };
    return change.selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

function headingTooltip(help: SignatureHelp, offset: number): Tooltip {
  const { label, parameters } = help.signatures[help.activeSignature ?? 0];
  const [from, to] = (parameters?.[help.activeParameter ?? 0]?.label ?? [0, 0]) as [number, number];
  const code = make("code", {}, label.slice(0, from), make("mark", {}, label.slice(from, to)), label.slice(to));
  return { pos: offset, above: true, create: () => ({ dom: make("div", { className: "explanation" }, code) }) };
}

function callHeading(language: Language, path: string): Extension {
  const listener = EditorView.updateListener.of(async ({ view, state, transactions }) => {
    const offset = state.selection.main.head;
    const isWanted = state.field(headingField) || /[(,]/.test(state.sliceDoc(offset - 1, offset));
    if (!isWanted || !transactions.some((change) => change.isUserEvent("input") || change.isUserEvent("delete"))) return;
    const help = await language.ask<SignatureHelp>("signatureHelp", path, positionOf(state.doc, offset));
    if (view.state.doc === state.doc) view.dispatch({ effects: setHeading.of(help?.signatures.length ? headingTooltip(help, offset) : null) });
  });
  return [headingField, listener];
}

export function assistance(language: Language, path: string, goTo: (place: Location) => void): Extension {
  const goToDeclaration = (view: EditorView): boolean => {
    const position = positionOf(view.state.doc, view.state.selection.main.head);
    void language.ask<Location>("definition", path, position).then((place) => place && goTo(place));
    return true;
  };
  return [completion(language, path), hover(language, path), callHeading(language, path), keymap.of([{ key: "F12", run: goToDeclaration }])];
}
