// What the buttons do to the open project, and what a dropped file does.
import { find } from "../player/dom";
import { runCommand } from "./compiler/build";
import { fromZip, LONGEST_LINK, toLink, toZip, withoutWrapping } from "./project/archive";
import { type Picked, pickedFrom, pickedInDrop, readPicked } from "./project/dropped";
import { checkPath, type Files, isModule, isProgram, makeProject, nameOf, type Project, stemOf, toBytes } from "./project/project";
import { showGallery } from "./views/gallery";
import { askForText, attempt, notify, saveAs } from "./views/notices";
import type { Workbench } from "./workbench";

function checkNewPath(path: string, files: Files): void {
  checkPath(path, files.keys());
  if (files.has(path)) throw new Error(`There is already a file called ${path}.`);
}

async function newFile(bench: Workbench): Promise<void> {
  const path = await askForText("The new file's name", "enemies.pas", "Create");
  if (!path) return;
  checkNewPath(path, bench.project.files);
  const text = isModule(path) ? `unit ${stemOf(path)};\n\ninterface\n\nimplementation\n\nend.\n` : "";
  bench.change({ files: new Map(bench.project.files).set(path, toBytes(text)) }, path);
}

async function renameFile(bench: Workbench): Promise<void> {
  const old = bench.shown;
  const path = await askForText("The file's new name", old, "Rename");
  if (!path || path === old) return;
  const { files, main } = bench.project;
  checkNewPath(path, files);
  bench.change({ files: new Map([...files].map(([each, bytes]) => [each === old ? path : each, bytes])), main: main === old ? path : main }, path);
}

/** Offers to bring back the files that a change has removed or replaced. */
function changeWithUndo(bench: Workbench, files: Files, shown: string, message: string): void {
  const lost = [...bench.project.files].filter(([path, bytes]) => files.get(path) !== bytes);
  bench.change({ files }, shown);
  const undo = (): void => bench.change({ files: new Map([...bench.project.files, ...lost]) }, lost[0][0]);
  notify(message, lost.length ? undo : undefined);
}

function deleteFile(bench: Workbench): void {
  const files = new Map([...bench.project.files].filter(([path]) => path !== bench.shown));
  changeWithUndo(bench, files, bench.project.main, `Deleted ${bench.shown}.`);
}

/** hero.png takes the place of art/hero.png, if that is the only one of its name. */
function addFiles(bench: Workbench, added: Files): void {
  const { files } = bench.project;
  const placed = [...added].map(([path, bytes]): [string, Uint8Array] => {
    const namesakes = [...files.keys()].filter((other) => nameOf(other) === path);
    return [namesakes.length === 1 ? namesakes[0] : path, bytes];
  });
  const words = placed.slice(0, 4).map(([path]) => `${files.has(path) ? "Replaced" : "Added"} ${path}.`).join(" ");
  changeWithUndo(bench, new Map([...files, ...placed]), placed[0][0], words + (placed.length > 4 ? ` And ${placed.length - 4} more.` : ""));
}

async function openOwn(bench: Workbench, project: Project): Promise<void> {
  if (!(await bench.mayLeave())) return;
  history.pushState(null, "", "#");
  bench.open(project);
  bench.keeper?.changed();
}

/** A ROM is played. A zip, or a folder with a program, is a project. Anything else joins this one. */
async function receive(bench: Workbench, picked: Picked): Promise<void> {
  if (!picked.length) return;
  const files = await readPicked(picked);
  const [[path, bytes]] = files;
  if (files.size === 1 && /\.nes$/i.test(path)) return bench.visit(path, bytes);
  if (files.size === 1 && /\.zip$/i.test(path)) return openOwn(bench, fromZip(stemOf(path), bytes));
  const isProject = path.includes("/") && [...files.keys()].some((each) => isProgram(each, files));
  return isProject ? openOwn(bench, makeProject(path.split("/")[0], withoutWrapping(files))) : addFiles(bench, files);
}

function acceptDrops(bench: Workbench): void {
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  addEventListener("dragover", (event) => holdsFiles(event) && showTarget(true) && event.preventDefault());
  addEventListener("dragleave", (event) => event.relatedTarget ?? showTarget(false));
  addEventListener("drop", (event) => {
    const drop = event.dataTransfer;
    showTarget(false);
    if (!drop || !holdsFiles(event)) return;
    event.preventDefault();
    void attempt(async () => receive(bench, await pickedInDrop(drop)));
  });
  const chooser = find("#chooser") as HTMLInputElement;
  chooser.onchange = () => attempt(() => receive(bench, pickedFrom(chooser.files))).then(() => (chooser.value = ""));
}

async function downloadBuilt(bench: Workbench, extension: "nes" | "html"): Promise<void> {
  const { name } = bench.project;
  const words = ["build", "-o", "/built.nes", ...(extension === "html" ? ["--emit", "html"] : [])];
  const reply = await runCommand(bench.tools, bench.project, words, `/built.${extension}`).catch(() => undefined);
  if (!reply?.outputs[0]) throw new Error("The project does not build. Mend what is listed under Problems first.");
  saveAs(`${name}.${extension}`, reply.outputs[0]);
}

async function share(project: Project): Promise<void> {
  const link = `${location.origin}${location.pathname}#${toLink(project)}`;
  if (link.length > LONGEST_LINK)
    throw new Error(`This project would make a link of ${link.length} characters, and the limit is ${LONGEST_LINK}. Download it, and send the zip.`);
  try {
    await navigator.clipboard.writeText(link);
    notify("A link to this project is on the clipboard. It holds the files as they are now.");
  } catch {
    await askForText("Copy this link. It holds the files as they are now.", link, "Done");
  }
}

async function renameProject(bench: Workbench): Promise<void> {
  const name = await askForText("The project's name", bench.project.name, "Rename");
  if (name) bench.change({ name });
}

export function startActions(bench: Workbench): void {
  const actions: Record<string, () => unknown> = {
    open: () => showGallery(bench.keeper?.id ?? ""),
    "project-name": () => renameProject(bench),
    share: () => share(bench.project),
    "download-rom": () => downloadBuilt(bench, "nes"),
    "download-page": () => downloadBuilt(bench, "html"),
    "download-zip": () => saveAs(`${bench.project.name}.zip`, toZip(bench.project)),
    "new-file": () => newFile(bench),
    "add-files": () => find("#chooser").click(),
    "make-main": () => bench.change({ main: bench.shown }),
    "rename-file": () => renameFile(bench),
    "delete-file": () => deleteFile(bench),
    "back-to-project": () => bench.rebuild(),
  };
  for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = () => attempt(action);
  acceptDrops(bench);
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || (event.key !== "Enter" && event.key !== "s")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "s") return bench.rebuild();
    (find("#game").contains(document.activeElement) ? find(".cm-content") : find("#game")).focus();
  }, { capture: true });
}
