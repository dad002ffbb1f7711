// The page that `nespas build --emit html` writes. The ROM and the console are in it, compressed, as base64.
import { fromBase64 } from "./bytes";
import { Console } from "./console";
import { find, messageOf } from "./dom";
import "./page.css";
import { Player } from "./player";
import { SaveKeeper } from "./saves";

const FRAMES_BETWEEN_SAVES = 30;

async function unpack(id: string, format: CompressionFormat): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([fromBase64(find(id).textContent)]).stream();
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream(format))).arrayBuffer());
}

async function start(player: Player, saveName: string): Promise<void> {
  const module = await WebAssembly.compile(await unpack("#console", "gzip"));
  const console = await Console.powerOn(module, await unpack("#rom", "deflate"), true);
  player.play(console);
  const saves = new SaveKeeper(saveName, console, (warning) => player.say(warning));
  let frames = 0;
  player.onFrame = () => (++frames % FRAMES_BETWEEN_SAVES === 0 || console.state !== "running") && saves.keep();
  addEventListener("pagehide", () => saves.keep());
  document.addEventListener("visibilitychange", () => saves.keep());
}

const element = find("main");
const player = new Player(element, document.documentElement);
element.focus();
start(player, element.dataset.save ?? "").catch((failure: unknown) =>
  player.say(`This browser cannot play the game: ${messageOf(failure)}`));
