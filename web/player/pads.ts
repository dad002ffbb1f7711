// The two pads, from the keyboard and from game pads. The keys are those of `nespas run`.
import { bitOf, type Button, type Pads } from "./console";

/** By a key's place, so that they work on any layout. */
const KEYS: Record<string, Button>[] = [
  { KeyX: "a", KeyZ: "b", ShiftRight: "select", Backspace: "select", Enter: "start", NumpadEnter: "start",
    ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" },
  { KeyH: "a", KeyG: "b", KeyT: "select", KeyY: "start", KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right" },
];

/** By the Gamepad specification's standard numbers. As on the console's pad, A is the button to the right of B. */
const GAME_PAD_BUTTONS: [number, Button][] = [
  [1, "a"], [0, "b"], [3, "a"], [2, "b"], [8, "select"], [9, "start"], [12, "up"], [13, "down"], [14, "left"], [15, "right"],
];
const STICK_THRESHOLD = 0.5;

export function directionBits(x: number, y: number, threshold: number): number {
  const along = (value: number, less: Button, more: Button): number =>
    value < -threshold ? bitOf(less) : value > threshold ? bitOf(more) : 0;
  return along(x, "left", "right") | along(y, "up", "down");
}

function readGamePad(pad: Gamepad): number {
  const stick = directionBits(pad.axes[0] ?? 0, pad.axes[1] ?? 0, STICK_THRESHOLD);
  return GAME_PAD_BUTTONS.reduce((bits, [at, button]) => (pad.buttons[at]?.pressed ? bits | bitOf(button) : bits), stick);
}

/** A page inside another may be denied the game pads. */
function gamePads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/** A real pad cannot press opposite directions, and games do not expect it. */
function withoutOpposites(bits: number): number {
  const pairs = [bitOf("left") | bitOf("right"), bitOf("up") | bitOf("down")];
  return pairs.reduce((left, pair) => ((left & pair) === pair ? left ^ pair : left), bits);
}

export class PadReader {
  /** What each key or finger holds down. */
  private readonly held = new Map<string, Pads>();
  /** A tap that is over within a frame still counts for one. */
  private tapped: Pads = [0, 0];

  constructor(keyboard: HTMLElement, private readonly onPress: () => void) {
    keyboard.addEventListener("keydown", (event) => this.pressKey(event));
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  hold(source: string, pads: Pads): void {
    this.held.set(source, pads);
    this.tapped = [this.tapped[0] | pads[0], this.tapped[1] | pads[1]];
  }

  release(source: string): void {
    this.held.delete(source);
  }

  read(): Pads {
    const [first = 0, second = 0] = gamePads().map(readGamePad);
    if (first | second) this.onPress();
    const sources: Pads[] = [this.tapped, [first, second], ...this.held.values()];
    this.tapped = [0, 0];
    const joined = (pad: number): number => withoutOpposites(sources.reduce((bits, source) => bits | source[pad], 0));
    return [joined(0), joined(1)];
  }

  private pressKey(event: KeyboardEvent): void {
    const worksAButton = event.target instanceof HTMLButtonElement && event.key === "Enter";
    const [first, second] = KEYS.map((keys) => (event.code in keys ? bitOf(keys[event.code]) : 0));
    if (event.ctrlKey || event.metaKey || event.altKey || worksAButton || !(first | second)) return;
    event.preventDefault();
    this.hold(event.code, [first, second]);
  }
}
