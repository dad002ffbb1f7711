// Plays a console in an element: picture, sound, pads, and a few buttons. The exported page and the playground share it.
import { Clock } from "./clock";
import type { Console, Pads } from "./console";
import { make } from "./dom";
import { PadReader } from "./pads";
import "./player.css";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { touchPad } from "./touch";

const MOST_TEXT_SHOWN = 8000;
const KEYS_HINT = "Arrows move · X is A · Z is B · Enter is Start · right Shift is Select";

export class Player {
  /** After each frame, with what was pressed in it. */
  onFrame: (pads: Pads, wasReset: boolean) => void = () => undefined;
  private console?: Console;
  private isPaused = false;
  private wantsReset = false;
  private readonly clock = new Clock();
  private readonly speaker = new Speaker();
  private readonly screen = new Screen();
  private readonly pads: PadReader;
  private readonly notice = make("p", { className: "player-notice", role: "status" });
  private readonly text = make("pre", { className: "player-text", ariaLabel: "What the program has written" });
  private readonly pauseButton = this.button("Pause", () => this.pause(!this.isPaused));

  /** Keys count while the focus is inside `keyboard`. */
  constructor(private readonly element: HTMLElement, keyboard: HTMLElement = element) {
    this.pads = new PadReader(keyboard, () => this.speaker.wake());
    // A touch counts as the player's doing only when it ends.
    for (const type of ["keydown", "pointerdown", "pointerup"]) keyboard.addEventListener(type, () => this.speaker.wake());
    keyboard.addEventListener("keydown", (event) => {
      if (event.code === "KeyP" && !event.repeat && !event.ctrlKey && !event.metaKey) this.pause(!this.isPaused);
    });
    element.classList.add("player");
    element.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
    element.addEventListener("pointerdown", (event) => event.pointerType === "touch" && element.classList.add("has-touch"));
    element.tabIndex = 0;
    this.screen.element.append(this.text, this.notice);
    element.replaceChildren(this.screen.element, touchPad(this.pads), this.toolbar());
    requestAnimationFrame((now) => this.tick(now));
  }

  /** Takes the place of the game that was playing. */
  play(console?: Console): void {
    this.console = console;
    this.text.textContent = "";
    this.wantsReset = false;
    this.pause(false);
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.pauseButton.textContent = isPaused ? "Resume" : "Pause";
    this.say(isPaused ? "Paused" : "");
  }

  say(notice: string): void {
    this.notice.textContent = notice;
  }

  /** A click gives the keys back to the game, so that Enter is Start again. */
  private button(label: string, action: (button: HTMLButtonElement) => void): HTMLButtonElement {
    const button = make("button", { type: "button" }, label);
    button.addEventListener("click", (event) => {
      action(button);
      if (event.detail) this.element.focus({ preventScroll: true });
    });
    return button;
  }

  private toolbar(): HTMLElement {
    const toggleSound = (button: HTMLButtonElement): void => {
      this.speaker.isMuted = !this.speaker.isMuted;
      button.textContent = this.speaker.isMuted ? "Unmute" : "Mute";
    };
    const toggleFullScreen = (): void =>
      void (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen());
    const reset = (): void => {
      this.wantsReset = true;
      this.pause(false);
    };
    return make("div", { className: "player-bar" }, make("span", { className: "player-hint", title: KEYS_HINT }, KEYS_HINT),
      this.pauseButton, this.button("Reset", reset), this.button("Mute", toggleSound),
      document.fullscreenEnabled && this.button("Full screen", toggleFullScreen));
  }

  private tick(nowMs: number): void {
    requestAnimationFrame((now) => this.tick(now));
    const console = this.console;
    if (!console || this.isPaused) return;
    const frames = this.clock.framesDue(nowMs, console.frameRate);
    for (let frame = 0; frame < frames; frame++) this.runFrame(console);
    if (frames) this.screen.show(console.picture());
  }

  private runFrame(console: Console): void {
    const wasReset = this.wantsReset;
    if (wasReset) console.reset();
    this.wantsReset = false;
    if (console.state !== "running") return;
    const pads = this.pads.read();
    console.stretchSound(this.speaker.play(console.runFrame(pads)));
    this.showText(console.takeText());
    this.showState(console);
    this.onFrame(pads, wasReset);
  }

  private showState(console: Console): void {
    this.element.classList.toggle("has-stopped", console.state !== "running");
    if (console.state === "jammed") this.say("The game has crashed. Reset starts it again.");
  }

  private showText(more: string): void {
    if (!more) return;
    this.text.textContent = (this.text.textContent + more).slice(-MOST_TEXT_SHOWN);
  }
}
