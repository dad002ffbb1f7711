// A game's save in the browser's storage, as the bytes of a .sav file.
//
// A site such as itch.io keeps all its games in one storage, and gives each upload a new address. So a save is kept under
// the game's name and its address, and a page that has none yet starts from the newest of the same name. A new version
// then finds the old one's save, and no page ever writes over another's.
import { fromBase64, toBase64 } from "./bytes";
import type { Console } from "./console";
import { messageOf } from "./dom";

interface Stored {
  writtenAt: number;
  save: string;
}

export class SaveKeeper {
  private readonly prefix: string;
  private readonly key: string;
  private kept = "";
  private hasFailed = false;

  constructor(name: string, private readonly console: Console, private readonly warn: (message: string) => void) {
    this.prefix = `nespas save 1 ${JSON.stringify(name.toLowerCase())} `;
    this.key = this.prefix + location.pathname;
    try {
      this.restore();
    } catch {
      // The storage is shut, which `keep` says when there is something to lose.
    }
    this.kept = toBase64(console.extractSave());
  }

  /** Writes the save if the game has changed it. A write that fails is tried again the next time. */
  keep(): void {
    const save = toBase64(this.console.extractSave());
    if (save === this.kept) return;
    try {
      localStorage.setItem(this.key, JSON.stringify({ writtenAt: Date.now(), save } satisfies Stored));
      this.kept = save;
      if (this.hasFailed) this.warn("");
      this.hasFailed = false;
    } catch {
      if (!this.hasFailed) this.warn("This browser's storage is full or turned off, so the game is not being saved.");
      this.hasFailed = true;
    }
  }

  private restore(): void {
    const own = localStorage.getItem(this.key);
    const text = own ?? this.newestOfOthers();
    try {
      if (text) this.console.restoreSave(fromBase64((JSON.parse(text) as Stored).save));
    } catch (failure) {
      if (!own) return;
      localStorage.setItem(`set aside ${Date.now()} ${this.key}`, own);
      localStorage.removeItem(this.key);
      this.warn(`The old save was set aside: ${messageOf(failure)}.`);
    }
  }

  private newestOfOthers(): string | undefined {
    const texts = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).map((key) => localStorage.getItem(key) ?? "");
    const writtenAt = (text: string): number => (JSON.parse(text) as Stored).writtenAt;
    return texts.sort((first, second) => writtenAt(second) - writtenAt(first))[0];
  }
}
