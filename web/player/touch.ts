// A pad on the screen. A finger may slide from one button to the next, as a thumb does.
import { bitOf, type Button } from "./console";
import { make } from "./dom";
import { directionBits, type PadReader } from "./pads";

/** Of the cross's width. */
const DEAD_CENTRE = 0.08;
/** The tangent of 27 degrees: the four straight directions are wider than the diagonals. */
const DIAGONAL_SLOPE = 0.5;

function crossBits(cross: Element, event: PointerEvent): number {
  const box = cross.getBoundingClientRect();
  const x = (event.clientX - box.left) / box.width - 0.5;
  const y = (event.clientY - box.top) / box.height - 0.5;
  return directionBits(x, y, Math.max(DEAD_CENTRE, DIAGONAL_SLOPE * Math.max(Math.abs(x), Math.abs(y))));
}

export function touchPad(reader: PadReader): HTMLElement {
  const buttons = new Map<Element | null, number>();
  const key = (button: Button): HTMLElement => {
    const element = make("div", { className: `touch-${button}` }, button.toUpperCase());
    buttons.set(element, bitOf(button));
    return element;
  };
  const cross = make("div", { className: "touch-cross" });
  const pad = make("div", { className: "touch-pad", ariaHidden: "true" }, cross, key("select"), key("start"), key("b"), key("a"));
  const startedOnCross = new Map<number, boolean>();

  const follow = (event: PointerEvent): void => {
    if (!startedOnCross.has(event.pointerId)) return;
    const bits = startedOnCross.get(event.pointerId)
      ? crossBits(cross, event)
      : (buttons.get(document.elementFromPoint(event.clientX, event.clientY)) ?? 0);
    reader.hold(`finger ${event.pointerId}`, [bits, 0]);
  };
  const lift = (event: PointerEvent): void => {
    startedOnCross.delete(event.pointerId);
    reader.release(`finger ${event.pointerId}`);
  };
  pad.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    startedOnCross.set(event.pointerId, event.target === cross);
    follow(event);
  });
  addEventListener("pointermove", follow);
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  return pad;
}
