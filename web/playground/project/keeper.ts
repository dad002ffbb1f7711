// Keeps the open project in the store, so that no work is lost.
//
// - Each change is written at once. An example or a link is stored only when it is first changed, as a project of its own.
// - A tab follows what another writes to the same project. If both have changed it, the later one goes on in a copy.
// - A write that fails is tried again, and meanwhile leaving the page asks first.
// - A page that closes before its write is done leaves the changes in localStorage, which takes them at once, and the
//   next page puts them in the store.
import { fromBase64, toBase64 } from "../../player/bytes";
import type { Files, Project } from "./project";
import { newId, readProject, type StoredProject, writeProject } from "./store";

const RETRY_MS = 3000;
const RESCUE = "nespas rescue ";

export type Keeping = "untouched" | "saving" | "saved" | "failed";

export interface KeeperEvents {
  stateChanged(): void;
  /** Another tab has changed the project, and this one has taken that over. */
  followed(): void;
  copied(): void;
}

interface Rescue extends Omit<StoredProject, "files"> {
  knownVersion?: string;
  /** Base64, or null for a file that is as the store has it. */
  files: [string, string | null][];
}

function asCopy(project: StoredProject): StoredProject {
  return { ...project, id: newId(), name: `${project.name} (copy)` };
}

export async function storeRescuedWork(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(RESCUE))) {
    const { knownVersion, ...rescue } = JSON.parse(localStorage.getItem(key) ?? "") as Rescue;
    const old = await readProject(rescue.id);
    const files: Files = new Map();
    for (const [path, text] of rescue.files) {
      const bytes = text === null ? old?.files.get(path) : fromBase64(text);
      if (bytes) files.set(path, bytes);
    }
    if (!(await writeProject({ ...rescue, files }, knownVersion))) await writeProject(asCopy({ ...rescue, files }));
    localStorage.removeItem(key);
  }
}

export class Keeper {
  id: string;
  state: Keeping;
  private readonly writer = newId();
  private readonly tabs = new BroadcastChannel("nespas playground");
  private readonly listening = new AbortController();
  private changeCount = 0;
  private writing?: Promise<void>;
  private retry?: number;

  /** `stored` is the project as the store has it, if it does. */
  constructor(private readonly project: Project, private stored: StoredProject | undefined, private readonly events: KeeperEvents) {
    this.id = stored?.id ?? newId();
    this.state = stored ? "saved" : "untouched";
    this.tabs.onmessage = (message) => void (message.data === this.id && this.follow());
    const options = { signal: this.listening.signal };
    addEventListener("beforeunload", (event) => this.rescue() || event.preventDefault(), options);
    addEventListener("pagehide", () => this.rescue(), options);
  }

  changed(): void {
    this.changeCount++;
    if (this.state !== "failed") this.setState("saving");
    this.writing ??= this.writeUntilCurrent().finally(() => (this.writing = undefined));
  }

  /** Whether all is in the store, once the write under way is done. */
  async isSafe(): Promise<boolean> {
    await this.writing;
    return this.state !== "failed";
  }

  close(): void {
    clearTimeout(this.retry);
    this.listening.abort();
    this.tabs.close();
  }

  private snapshot(): StoredProject {
    const { name, main, files } = this.project;
    return { name, main, files: new Map(files), id: this.id, version: newId(), writer: this.writer, writtenAt: Date.now() };
  }

  private setState(state: Keeping): void {
    this.state = state;
    this.events.stateChanged();
  }

  private async writeUntilCurrent(): Promise<void> {
    clearTimeout(this.retry);
    try {
      for (let written = -1; written !== this.changeCount; ) {
        const count = this.changeCount;
        if (await this.write()) written = count;
      }
      this.setState("saved");
      localStorage.removeItem(RESCUE + this.writer);
    } catch {
      if (this.state === "saved") return;
      this.setState("failed");
      this.retry = window.setTimeout(() => this.changed(), RETRY_MS);
    }
  }

  private async write(): Promise<boolean> {
    const snapshot = this.snapshot();
    if (await writeProject(snapshot, this.stored?.version)) {
      // Asks the browser not to clear the store when the disk runs low.
      if (!this.stored) void navigator.storage?.persist?.();
      this.stored = snapshot;
      this.tabs.postMessage(this.id);
      return true;
    }
    ({ id: this.id, name: this.project.name } = asCopy(snapshot));
    this.stored = undefined;
    this.events.copied();
    return false;
  }

  private async follow(): Promise<void> {
    const count = this.changeCount;
    const newer = await readProject(this.id);
    if (!newer || this.state !== "saved" || count !== this.changeCount) return;
    this.stored = newer;
    Object.assign(this.project, { name: newer.name, main: newer.main, files: new Map(newer.files) });
    this.events.followed();
  }

  /** Returns whether the page can go without loss. */
  private rescue(): boolean {
    if (this.state === "untouched" || this.state === "saved") return true;
    const files = [...this.project.files].map(([path, bytes]): Rescue["files"][number] =>
      [path, this.stored?.files.get(path) === bytes ? null : toBase64(bytes)]);
    try {
      const rescue: Rescue = { ...this.snapshot(), knownVersion: this.stored?.version, files };
      localStorage.setItem(RESCUE + this.writer, JSON.stringify(rescue));
      return this.state !== "failed";
    } catch {
      return false;
    }
  }
}
