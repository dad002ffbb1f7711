// The projects that this browser keeps, in IndexedDB.
import { type IDBPDatabase, openDB } from "idb";
import type { Project } from "./project";

export interface StoredProject extends Project {
  id: string;
  /** Every write has a new one. */
  version: string;
  /** The Keeper that wrote it. */
  writer: string;
  writtenAt: number;
}

let opening: Promise<IDBPDatabase> | undefined;

async function database(): Promise<IDBPDatabase> {
  const forget = (): undefined => (opening = undefined);
  const upgrade = (fresh: IDBPDatabase): unknown => fresh.createObjectStore("projects", { keyPath: "id" });
  opening ??= openDB("nespas playground", 1, { upgrade, terminated: forget });
  opening.catch(forget);
  return opening;
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** The newest first. None if the browser refuses the storage. */
export async function listProjects(): Promise<StoredProject[]> {
  const all: StoredProject[] = await database().then((store) => store.getAll("projects")).catch(() => []);
  return all.sort((first, second) => second.writtenAt - first.writtenAt);
}

export async function readProject(id: string): Promise<StoredProject | undefined> {
  return database().then((store) => store.get("projects", id)).catch(() => undefined);
}

export async function deleteProject(id: string): Promise<void> {
  await (await database()).delete("projects", id);
}

/** Gives false, and writes nothing, if another writer has changed it since `knownVersion`. Throws if the store is full. */
export async function writeProject(project: StoredProject, knownVersion?: string): Promise<boolean> {
  const transaction = (await database()).transaction("projects", "readwrite");
  const write = async (): Promise<boolean> => {
    const old: StoredProject | undefined = await transaction.store.get(project.id);
    if (old && old.version !== knownVersion && old.writer !== project.writer) return false;
    await transaction.store.put(project);
    return true;
  };
  return (await Promise.all([write(), transaction.done]))[0];
}
