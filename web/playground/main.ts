// Starts the playground, and opens what the address names: #project=ID, #sample=ID, or a shared project.
import { find, messageOf } from "../player/dom";
import { startActions } from "./actions";
import { loadModules } from "./compiler/load";
import { fromLink } from "./project/archive";
import { storeRescuedWork } from "./project/keeper";
import type { Project } from "./project/project";
import { loadSample, type Sample, samples } from "./project/samples";
import { listProjects, readProject, type StoredProject } from "./project/store";
import "./style.css";
import { showGuide } from "./views/guide";
import { attempt, notify } from "./views/notices";
import { startTabs } from "./views/tabs";
import { Workbench } from "./workbench";

interface Opening {
  project: Project;
  stored?: StoredProject;
  sample?: Sample;
}

async function latestOrFirstGame(): Promise<Opening> {
  const [stored] = await listProjects();
  return stored ? { project: stored, stored } : { project: await loadSample(samples[0]) };
}

async function namedByAddress(): Promise<Opening> {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("zip")) return { project: fromLink(link) };
  const sample = samples.find(({ id }) => id === link.get("sample"));
  if (sample) return { project: await loadSample(sample), sample };
  const id = link.get("project");
  if (!id) return latestOrFirstGame();
  const stored = await readProject(id);
  if (!stored) throw new Error("It names a project that this browser does not have. To send one to someone, use Share.");
  return { project: stored, stored };
}

const cannotOpen = (failure: unknown): string => `The link cannot be opened. ${messageOf(failure)}`;

async function followAddress(bench: Workbench, oldAddress: string): Promise<void> {
  try {
    const { project, stored, sample } = await namedByAddress();
    if (!(await bench.mayLeave())) return history.replaceState(null, "", oldAddress);
    bench.open(project, stored);
    await showGuide(sample);
  } catch (failure) {
    history.replaceState(null, "", oldAddress);
    notify(cannotOpen(failure));
  }
}

async function start(): Promise<void> {
  if (location.protocol === "file:") throw new Error("A browser runs the playground only from a web server. Try: python3 -m http.server");
  const progress = find("#loading progress") as HTMLProgressElement;
  let complaint = "";
  const opening = storeRescuedWork().catch(() => undefined).then(namedByAddress).catch((failure: unknown) => {
    complaint = cannotOpen(failure);
    return latestOrFirstGame();
  });
  const [modules, { project, stored, sample }] = await Promise.all([loadModules((fraction) => (progress.value = fraction)), opening]);
  find("#loading").hidden = true;
  find("#bench").inert = find("header").inert = false;
  const bench = new Workbench(modules);
  startTabs();
  startActions(bench);
  bench.open(project, stored);
  if (complaint) notify(complaint);
  addEventListener("hashchange", (event) => void followAddress(bench, event.oldURL));
  await attempt(() => showGuide(sample));
}

start().catch((failure: unknown) => {
  find("#loading").hidden = false;
  find("#loading p").textContent = messageOf(failure);
  find("#loading progress").hidden = true;
});
