// Short messages at the foot of the page, and questions.
import { find, make, messageOf } from "../../player/dom";

const SHOWN_MS = 9000;

export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: () => attempt(action) }, label);
}

export function notify(message: string, undo?: () => void): void {
  const notice = make("div", { className: "notice" }, make("span", {}, message));
  if (undo) notice.append(button("Undo", () => (notice.remove(), undo())));
  else setTimeout(() => notice.remove(), SHOWN_MS);
  notice.append(Object.assign(button("×", () => notice.remove(), "quiet"), { ariaLabel: "Dismiss" }));
  find("#notices").replaceChildren(notice);
}

export function clearNotices(): void {
  find("#notices").replaceChildren();
}

/** Does what the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (failure) {
    notify(messageOf(failure));
  }
}

/** Gives undefined if the user backs out. */
export function askForText(question: string, suggestion: string, verb: string): Promise<string | undefined> {
  const input = make("input", { value: suggestion, required: true, spellcheck: false, autocapitalize: "off" });
  const dialog = make("dialog", { className: "question", ariaLabel: question });
  dialog.append(make("form", { method: "dialog" }, make("label", {}, question, input),
    make("div", {}, button("Cancel", () => dialog.close()), make("button", { value: "yes", className: "primary" }, verb))));
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? input.value.trim() : undefined);
    };
  });
}

export function saveAs(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
