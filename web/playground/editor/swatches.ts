// A swatch before each colour in the source. A click on it, or Ctrl+K on its line, opens the picker.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, WidgetType } from "@codemirror/view";
import type { Color, ColorInformation } from "vscode-languageserver-types";
import { make } from "../../player/dom";
import type { Language } from "../compiler/language";
import { cssOf, pickColor } from "./picker";
import { offsetOf } from "./positions";

function openPicker(view: EditorView, from: number, palette: Color[]): boolean {
  const present = (): string => /^[$%&]?\w+/.exec(view.state.sliceDoc(from, from + 40))?.[0] ?? "";
  const place = view.coordsAtPos(from);
  if (!place || !present()) return false;
  const near = new DOMRect(place.left, place.top, 0, place.bottom - place.top);
  pickColor(palette, present(), near, (insert) => view.dispatch({ changes: { from, to: from + present().length, insert } }));
  return true;
}

class Swatch extends WidgetType {
  constructor(private readonly css: string, private readonly palette: Color[]) {
    super();
  }

  eq(other: Swatch): boolean {
    return other.css === this.css;
  }

  toDOM(view: EditorView): HTMLElement {
    const button = make("button", { type: "button", className: "swatch", tabIndex: -1, title: "Choose a colour (Ctrl+K)" });
    button.style.backgroundColor = this.css;
    button.onclick = () => openPicker(view, view.posAtDOM(button), this.palette);
    return button;
  }
}

const setSwatches = StateEffect.define<DecorationSet>();

const swatchField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, change) => change.effects.find((effect) => effect.is(setSwatches))?.value ?? shown.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export async function refreshSwatches(view: EditorView, language: Language, path: string): Promise<void> {
  const text = view.state.doc;
  const colors = await language.ask<ColorInformation[]>("documentColor", path);
  if (!colors || view.state.doc !== text) return;
  const swatches = colors.map(({ range, color }) =>
    Decoration.widget({ widget: new Swatch(cssOf(color), language.palette), side: -1 }).range(offsetOf(text, range.start)));
  view.dispatch({ effects: setSwatches.of(Decoration.set(swatches, true)) });
}

export function swatches(language: Language): Extension {
  const pickNearest = (view: EditorView): boolean => {
    const cursor = view.state.selection.main.head;
    const line = view.state.doc.lineAt(cursor);
    let chosen: number | undefined;
    view.state.field(swatchField).between(line.from, line.to, (from) => void (chosen = chosen === undefined || from <= cursor ? from : chosen));
    return chosen !== undefined && openPicker(view, chosen, language.palette);
  };
  return [swatchField, keymap.of([{ key: "Mod-k", run: pickNearest }])];
}
