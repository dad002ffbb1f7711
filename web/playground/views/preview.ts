// Shows a file that is not text. The real compiler builds a small program around it, so it looks and sounds as it will.
import { Console } from "../../player/console";
import { find, make, messageOf } from "../../player/dom";
import { Player } from "../../player/player";
import { build, firstError } from "../compiler/build";
import type { Language } from "../compiler/language";
import type { Nespas } from "../compiler/nespas";
import { type Files, stemOf, toBytes, toText } from "../project/project";
import { button } from "./notices";

const PROGRAM_PATH = ".preview.pas";

/** Ways to use a file: what is declared, and the program's statements. `#` stands for the file, and `@` for the constant. */
interface Use {
  call: string;
  statements: string;
}

const forever = (statements = ""): string => `nes.run; repeat ${statements} nes.wait_frame until false`;
const SCREEN: Use = { call: "nes.screen(#)", statements: `nes.show_screen(@); ${forever()}` };
const MAP: Use = {
  call: "nes.map(#)",
  statements: `nes.show_map(@, 0, 0); ${forever("nes.set_camera(nes.camera_x + 4 * nes.controller_x(1), nes.camera_y + 4 * nes.controller_y(1));")}`,
};
const sprites = (size: string, count: number): Use => ({
  call: `nes.sprites(#${size})`,
  statements: `nes.set_background_color($00); ${forever(`nes.draw_sprite(@[nes.frame_count div 16 mod ${count}], 128, 120);`)}`,
});
const SAMPLE: Use = { call: "nes.sample(#)", statements: "nes.run; nes.play_sample(@); repeat nes.wait_frame until false" };
const tune = (track: string): Use => ({ call: "nes.audio(#)", statements: `nes.run; nes.play_music(@.${track}); repeat nes.wait_frame until false` });

function isTune(path: string, bytes: Uint8Array): boolean {
  return /\.(ftm|0cc|dnm|fms)$/i.test(path) || (/\.txt$/i.test(path) && /^(Project Version=|#.*FamiTracker)/.test(toText(bytes.subarray(0, 100))));
}

const isBitmap = (path: string): boolean => /\.(png|gif|bmp)$/i.test(path);

export function isPreviewed(path: string, bytes: Uint8Array): boolean {
  return isTune(path, bytes) || /\.(tmx|tmj|nss)$/i.test(path) || bytes.subarray(0, 8000).includes(0) || isBitmap(path);
}

function usesOf(path: string, image?: ImageBitmap): Use[] {
  if (image && image.width >= 256 && image.height >= 224) return [image.width === 256 && image.height <= 240 ? SCREEN : MAP];
  const side = image && image.height <= 64 && image.width % image.height === 0 ? image.height : 16;
  if (image) return [sprites(`, ${side}, ${side}`, Math.ceil((image.width * image.height) / side / side))];
  if (/\.(tmx|tmj|map)$/i.test(path)) return [MAP];
  if (/\.wav$/i.test(path)) return [SAMPLE];
  return /\.(nss|nam|ase|aseprite|msb)$/i.test(path) ? [SCREEN, MAP, sprites("", 1)] : [];
}

function original(image: ImageBitmap): Node {
  const canvas = make("canvas", { className: "original", width: image.width, height: image.height, role: "img", ariaLabel: "The picture as it is in the file" });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  canvas.style.width = `${image.width * Math.max(1, Math.min(4, Math.floor(320 / Math.max(image.width, image.height))))}px`;
  return canvas;
}

export class Preview {
  private readonly about = find("#preview-about");
  private readonly stage = find("#preview-game");
  private readonly player = new Player(this.stage, find("#preview"));
  private readonly outcome = make("pre");
  private shown?: { path: string; files: Files };

  /** `onSound` is called before anything is heard. */
  constructor(private readonly consoleModule: WebAssembly.Module, private readonly tools: Nespas, private readonly language: Language,
    private readonly onSound: () => void) {}

  hide(): void {
    this.shown = undefined;
    this.player.play();
    this.stage.hidden = true;
  }

  async show(path: string, files: Files): Promise<void> {
    this.hide();
    const shown = (this.shown = { path, files });
    const bytes = files.get(path) ?? new Uint8Array();
    this.outcome.textContent = "";
    this.about.replaceChildren(make("p", {}, `${bytes.length.toLocaleString("en")} bytes`), this.outcome);
    if (isTune(path, bytes)) return this.listTracks();
    const image = isBitmap(path) ? await createImageBitmap(new Blob([bytes.slice()])).catch(() => undefined) : undefined;
    if (shown !== this.shown) return;
    if (image) this.about.replaceChildren(make("p", {}, `${image.width} × ${image.height} pixels`), original(image), this.outcome);
    await this.playFirstThatBuilds(isBitmap(path) && !image ? [SCREEN] : usesOf(path, image));
  }

  private declaration(use: Use): { name: string; text: string } {
    const path = this.shown?.path ?? "";
    const stem = stemOf(path).replace(/[^a-z\d]/gi, "").replace(/^\d*/, "");
    const name = `The${stem.charAt(0).toUpperCase()}${stem.slice(1)}`;
    return { name, text: `const ${name} = ${use.call.replace("#", () => `'${path.replaceAll("'", "''")}'`)};` };
  }

  private async listTracks(): Promise<void> {
    const shown = this.shown;
    const { name, text } = this.declaration(tune(""));
    const tracks = await this.language.namesAfter(`${text} begin nes.run; nes.play_music(${name}.`, ") end.");
    if (shown !== this.shown) return;
    const play = (track: string): Promise<void> => this.playFirstThatBuilds([tune(track)]);
    if (!tracks.length) return play("Track1");
    this.outcome.textContent = text;
    this.outcome.before(make("div", { className: "tracks" }, ...tracks.map((track) => button(`▶ ${track}`, () => play(track))),
      button("■ Stop", () => this.player.play())));
  }

  private async playFirstThatBuilds(uses: Use[]): Promise<void> {
    const shown = this.shown;
    let refusal = "";
    for (const use of uses) {
      const { name, text } = this.declaration(use);
      const program = `program Preview; {$board mmc3} ${text} begin ${use.statements.replaceAll("@", name)} end.`;
      const built = await build(this.tools, PROGRAM_PATH, new Map(shown?.files).set(PROGRAM_PATH, toBytes(program))).catch(messageOf);
      const console = typeof built === "object" && built.rom && (await Console.powerOn(this.consoleModule, built.rom, true));
      if (shown !== this.shown) return;
      if (console) return this.start(console, use, text);
      refusal ||= `${text}\n\n${typeof built === "object" ? firstError(built) : built}`;
    }
    this.outcome.textContent = refusal;
  }

  private start(console: Console, use: Use, declaration: string): void {
    const isSound = use.statements.includes("nes.play_");
    if (isSound) this.onSound();
    this.outcome.textContent = declaration + (use === MAP ? "\n\nClick the picture, and scroll it with the arrows." : "");
    this.stage.hidden = isSound;
    this.player.play(console);
  }
}
