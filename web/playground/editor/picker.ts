// The console's 64 colours, to choose one from. Moving to a colour tries it at once, and Esc puts the old one back.
import type { Color } from "vscode-languageserver-types";
import { make } from "../../player/dom";

const COLUMNS = 16;
/** Televisions take its signal for a sync pulse. */
const BLACKER_THAN_BLACK = 0x0d;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

export const cssOf = ({ red, green, blue }: Color): string => `rgb(${[red, green, blue].map((part) => Math.round(255 * part)).join(" ")})`;
const spell = (color: number): string => `$${color.toString(16).toUpperCase().padStart(2, "0")}`;

/** `write` replaces the colour's text, which is `written` now. */
export function pickColor(palette: Color[], written: string, near: DOMRect, write: (text: string) => void): void {
  const dialog = make("dialog", { className: "picker", ariaLabel: "Choose a colour" });
  const choices = palette.map((color, number) => {
    const button = make("button", { type: "button", title: spell(number), ariaLabel: spell(number), disabled: number === BLACKER_THAN_BLACK });
    button.style.backgroundColor = cssOf(color);
    button.onclick = () => {
      write(spell(number));
      dialog.close();
    };
    return button;
  });
  dialog.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    let next = choices.indexOf(event.target as HTMLButtonElement);
    do next = (next + step + choices.length) % choices.length;
    while (choices[next].disabled);
    choices[next].focus();
    write(spell(next));
  };
  dialog.oncancel = () => write(written);
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.append(make("div", {}, ...choices));
  document.body.append(dialog);
  dialog.showModal();
  const fitsBelow = near.bottom + dialog.offsetHeight + 12 < innerHeight;
  dialog.style.top = `${fitsBelow ? near.bottom + 6 : near.top - dialog.offsetHeight - 6}px`;
  dialog.style.left = `${Math.max(4, Math.min(near.left - 40, innerWidth - dialog.offsetWidth - 4))}px`;
  choices[Number(written.replace("$", "0x"))]?.focus();
}
