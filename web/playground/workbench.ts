// The open project: shows its files, and after each change keeps it, builds it and plays it again.
import type { Position } from "vscode-languageserver-types";
import { find, messageOf } from "../player/dom";
import { build } from "./compiler/build";
import { Language } from "./compiler/language";
import type { Modules } from "./compiler/load";
import { Nespas } from "./compiler/nespas";
import { Editor } from "./editor/editor";
import { Keeper, type Keeping } from "./project/keeper";
import { checkFiles, type Project } from "./project/project";
import type { StoredProject } from "./project/store";
import { startExaminers } from "./views/examiners";
import { showFiles } from "./views/files";
import { clearNotices, notify } from "./views/notices";
import { isPreviewed, Preview } from "./views/preview";
import { showProblems } from "./views/problems";
import { Stage } from "./views/stage";

/** Long enough to join the changes of one keystroke, and too short to be felt. */
const PAUSE_BEFORE_BUILD_MS = 40;
/** A build of older text is left to finish, since a new worker starts slowly; but not for longer than this. */
const LONGEST_STALE_BUILD_MS = 5000;

const KEEPING_WORDS: Record<Keeping, string> = {
  untouched: "",
  saving: "Saving…",
  saved: "Saved in this browser",
  failed: "Not saved: this browser's storage is full or turned off. Download the project.",
};

export class Workbench {
  project: Project = { name: "", main: "", files: new Map() };
  shown = "";
  keeper?: Keeper;
  /** For the commands, so that a long replay never holds up a build. */
  readonly tools: Nespas;
  private readonly builder: Nespas;
  private readonly language: Language;
  private readonly editor: Editor;
  private readonly stage: Stage;
  private readonly preview: Preview;
  private readonly outdateReports: () => void;
  private changeCount = 0;
  private buildTimer?: number;
  private buildStartedMs?: number;

  constructor(modules: Modules) {
    const goTo = (path: string, position: Position): void => this.goTo(path, position);
    this.tools = new Nespas(modules.compiler);
    this.builder = new Nespas(modules.compiler);
    this.language = new Language(new Nespas(modules.compiler), () => this);
    this.editor = new Editor(find("#editor"), this.language, { edited: (path, bytes) => this.edit(path, bytes), goTo });
    this.stage = new Stage(modules.console, this.tools);
    this.preview = new Preview(modules.console, this.tools, this.language, () => this.stage.player.pause(true));
    this.outdateReports = startExaminers((words, frames) => this.stage.examine(words, frames), goTo);
    this.language.onDiagnostics = () => {
      showProblems(this.language.diagnostics, goTo);
      this.editor.showDiagnostics();
    };
    showProblems(this.language.diagnostics, goTo);
  }

  /** Whether the project may be closed. If it cannot be kept, the user decides. */
  async mayLeave(): Promise<boolean> {
    return !this.keeper || (await this.keeper.isSafe()) || confirm(`“${this.project.name}” could not be saved. Leave it, and lose the changes?`);
  }

  open(project: Project, stored?: StoredProject): void {
    this.keeper?.close();
    this.project = { name: project.name, main: project.main, files: new Map(project.files) };
    this.keeper = new Keeper(this.project, stored, {
      stateChanged: () => this.showKeeping(),
      followed: () => this.refresh(),
      copied: () => notify(`Another tab has changed this project too, so this one goes on as “${this.project.name}”.`),
    });
    clearNotices();
    this.editor.forgetAll();
    this.shown = project.main;
    this.showKeeping();
    this.refresh();
  }

  /** For any change but typing. Throws, and changes nothing, if the result would not be a project. */
  change(changes: Partial<Project>, shown = this.shown): void {
    checkFiles(changes.files ?? this.project.files);
    Object.assign(this.project, changes);
    this.shown = shown;
    this.keeper?.changed();
    this.refresh();
  }

  show(path: string): void {
    const bytes = this.project.files.get(path);
    if (!bytes) return this.show(this.project.main);
    this.shown = path;
    const isText = !isPreviewed(path, bytes);
    find("#editor").hidden = !isText;
    find("#preview").hidden = isText;
    showFiles(this.project, path, (other) => this.show(other));
    this.preview.hide();
    if (isText) this.editor.show(path, bytes);
    else void this.preview.show(path, this.project.files);
  }

  /** Plays a ROM from anywhere, until the project is next built. */
  async visit(name: string, rom: Uint8Array): Promise<void> {
    await this.stage.play(rom, { name, main: "dropped.nes", files: new Map([["dropped.nes", rom]]) });
    this.changeCount++;
    this.outdateReports();
    this.showStatus("visiting", `Playing ${name}`);
  }

  rebuild(): void {
    this.changeCount++;
    clearTimeout(this.buildTimer);
    this.buildTimer = window.setTimeout(() => {
      void this.buildWhenFree();
      void this.language.sync();
      this.editor.showSwatches();
    }, PAUSE_BEFORE_BUILD_MS);
  }

  private goTo(path: string, position: Position): void {
    if (!this.project.files.has(path)) return notify("That is in the library, which the manual's reference describes.");
    this.show(path);
    if (!find("#editor").hidden) this.editor.moveTo(position);
  }

  private edit(path: string, bytes: Uint8Array): void {
    this.project.files.set(path, bytes);
    this.keeper?.changed();
    this.rebuild();
  }

  private refresh(): void {
    this.showName();
    this.show(this.shown);
    this.rebuild();
  }

  private showName(): void {
    find("#project-name").textContent = this.project.name;
    document.title = `${this.project.name} · nespas playground`;
  }

  private showKeeping(): void {
    const state = this.keeper?.state ?? "untouched";
    Object.assign(find("#keeping"), { textContent: KEEPING_WORDS[state], className: state });
    this.showName();
    // From the first change on, a reload opens the work and not the link that it began from.
    const address = `#project=${this.keeper?.id}`;
    if (state !== "untouched" && location.hash !== address) history.replaceState(null, "", address);
  }

  private showStatus(kind: "building" | "playing" | "failed" | "visiting", words: string): void {
    find("#status").className = kind;
    find("#status-words").textContent = words;
  }

  private async buildWhenFree(): Promise<void> {
    if (this.buildStartedMs !== undefined) {
      if (performance.now() - this.buildStartedMs > LONGEST_STALE_BUILD_MS) this.builder.interrupt();
      this.buildTimer = window.setTimeout(() => void this.buildWhenFree(), PAUSE_BEFORE_BUILD_MS / 4);
      return;
    }
    const count = this.changeCount;
    this.buildStartedMs = performance.now();
    this.showStatus("building", "Building…");
    try {
      await this.buildAndPlay(() => count === this.changeCount);
    } catch (failure) {
      if (count === this.changeCount) this.showStatus("failed", `${messageOf(failure)} Your work is not affected.`);
    }
    this.buildStartedMs = undefined;
  }

  private async buildAndPlay(isCurrent: () => boolean): Promise<void> {
    const subject = { ...this.project, files: new Map(this.project.files) };
    const { rom, result } = await build(this.builder, subject.main, subject.files);
    if (!isCurrent()) return;
    void this.language.finishBuild(result);
    if (!rom) return this.showStatus("failed", "Errors. Any game that you see is the last one that built.");
    await this.stage.play(rom, subject);
    this.outdateReports();
    this.showStatus("playing", `Playing. Built in ${Math.round(performance.now() - (this.buildStartedMs ?? 0))} ms`);
  }
}
