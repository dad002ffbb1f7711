// The game that is playing, and what has been pressed in it, which the examiners replay.
import { BUTTONS, Console, type Pads } from "../../player/console";
import { find } from "../../player/dom";
import { Player } from "../../player/player";
import { runCommand } from "../compiler/build";
import type { Nespas } from "../compiler/nespas";
import { type Project, toBytes } from "../project/project";
import { type Examination, PICTURE } from "./examiners";

/** Ten minutes. */
const MOST_FRAMES_REPLAYED = 36000;
const SCRIPT_PATH = ".played.txt";

const spell = (bits: number): string => BUTTONS.filter((_, bit) => bits & (1 << bit)).join("+") || "-";

export class Stage {
  readonly player = new Player(find("#game"));
  /** What the game was made from, as it was then. Its `main` may be a ROM. */
  private subject?: Project;
  private script: string[] = [];
  private lastLine = "";
  private frames = 0;

  constructor(private readonly consoleModule: WebAssembly.Module, private readonly tools: Nespas) {
    this.player.onFrame = (pads, wasReset) => this.record(pads, wasReset);
  }

  /** Throws, and leaves the old game playing, if the ROM cannot run. */
  async play(rom: Uint8Array, subject: Project): Promise<void> {
    this.player.play(await Console.powerOn(this.consoleModule, rom, !/\.nes$/i.test(subject.main)));
    this.subject = subject;
    this.script = [];
    this.lastLine = "";
    this.frames = 0;
  }

  async examine(words: string[], leastFrames: number): Promise<Examination> {
    if (!this.subject) throw new Error("No game has been built yet.");
    const frames = Math.min(Math.max(this.frames, leastFrames), MOST_FRAMES_REPLAYED);
    const files = new Map(this.subject.files).set(SCRIPT_PATH, toBytes(this.script.join("")));
    const line = [...words, "--input", SCRIPT_PATH, "--frames", String(frames)];
    return { reply: await runCommand(this.tools, { ...this.subject, files }, line, PICTURE), frames };
  }

  private record(pads: Pads, wasReset: boolean): void {
    const line = `${pads.map(spell).join(" ")}${wasReset ? " reset" : ""}`;
    if (line !== this.lastLine && this.frames < MOST_FRAMES_REPLAYED) this.script.push(`${this.frames} ${line}\n`);
    this.lastLine = line;
    this.frames++;
  }
}
