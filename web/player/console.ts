// Our console, compiled to WebAssembly from src/tools/web/player.c.

export const SCREEN_WIDTH = 256;
export const SCREEN_HEIGHT = 240;
export const SAMPLE_RATE = 48000;

/** In the order in which a pad reports them: the first is bit 0. */
export const BUTTONS = ["a", "b", "select", "start", "up", "down", "left", "right"] as const;
export type Button = (typeof BUTTONS)[number];
export type Pads = [number, number];

export function bitOf(button: Button): number {
  return 1 << BUTTONS.indexOf(button);
}

const STATES = ["running", "halted", "jammed"] as const;

interface Exports {
  memory: WebAssembly.Memory;
  buffer(size: number): number;
  result(): number;
  result_size(): number;
  power_on(isOurs: boolean): number;
  restore_save(): number;
  extract_save(): void;
  frame_rate(): number;
  reset(): void;
  stretch_sound(factor: number): void;
  run_frame(firstPad: number, secondPad: number): number;
  draw(): void;
  take_text(): void;
}

/** The C library asks for a few system calls, which only a failed assertion would reach. */
function noSystemCalls(module: WebAssembly.Module): WebAssembly.Imports {
  const fail = (): never => {
    throw new Error("the console stopped on a fault of its own");
  };
  return { wasi_snapshot_preview1: Object.fromEntries(WebAssembly.Module.imports(module).map((it) => [it.name, fail])) };
}

export class Console {
  state: (typeof STATES)[number] = "running";
  private readonly decoder = new TextDecoder();

  private constructor(private readonly wasm: Exports) {}

  /** Throws if the ROM cannot run. One that is not ours may store to our port for `halt` by accident. */
  static async powerOn(module: WebAssembly.Module, rom: Uint8Array, isOurs: boolean): Promise<Console> {
    const instance = await WebAssembly.instantiate(module, noSystemCalls(module));
    const console = new Console(instance.exports as unknown as Exports);
    console.give(rom);
    console.check(console.wasm.power_on(isOurs));
    return console;
  }

  get frameRate(): number {
    return this.wasm.frame_rate();
  }

  /** Throws, and changes nothing, if the save does not fit the cartridge. */
  restoreSave(save: Uint8Array): void {
    this.give(save);
    this.check(this.wasm.restore_save());
  }

  /** Empty if the cartridge has nothing to keep. */
  extractSave(): Uint8Array {
    this.wasm.extract_save();
    return this.result().slice();
  }

  reset(): void {
    this.wasm.reset();
    this.state = "running";
  }

  stretchSound(factor: number): void {
    this.wasm.stretch_sound(factor);
  }

  /** Returns the frame's sound, which lasts until the next call. */
  runFrame(pads: Pads): Int16Array {
    this.state = STATES[this.wasm.run_frame(...pads)];
    return new Int16Array(this.wasm.memory.buffer, this.wasm.result(), this.wasm.result_size() / 2);
  }

  picture(): ImageData {
    this.wasm.draw();
    const pixels = new Uint8ClampedArray(this.wasm.memory.buffer, this.wasm.result(), this.wasm.result_size());
    return new ImageData(pixels, SCREEN_WIDTH, SCREEN_HEIGHT);
  }

  /** What the game has written since the last call. */
  takeText(): string {
    this.wasm.take_text();
    return this.decoder.decode(this.result(), { stream: true });
  }

  private give(bytes: Uint8Array): void {
    const address = this.wasm.buffer(bytes.length);
    new Uint8Array(this.wasm.memory.buffer).set(bytes, address);
  }

  private result(): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, this.wasm.result(), this.wasm.result_size());
  }

  private check(hasSucceeded: number): void {
    if (!hasSucceeded) throw new Error(new TextDecoder().decode(this.result()));
  }
}
