// The files that were dropped on the page or chosen in a dialog, with those inside any folder.
import { checkSize, type Files } from "./project";

export type Picked = [path: string, file: File][];

async function walk(entry: FileSystemEntry, found: Picked): Promise<void> {
  if (entry.name.startsWith(".")) return;
  checkSize(found.length, 0);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([entry.fullPath.replace(/^\//, ""), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch())
    for (const inner of batch) await walk(inner, found);
}

export function pickedFrom(list: FileList | null): Picked {
  return [...(list ?? [])].map((file) => [file.name, file]);
}

/** Call it within the drop's event: the browser takes the items away afterwards. */
export async function pickedInDrop(drop: DataTransfer): Promise<Picked> {
  const entries = [...drop.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFrom(drop.files);
  const found: Picked = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

export async function readPicked(picked: Picked): Promise<Files> {
  checkSize(picked.length, picked.reduce((sum, [, file]) => sum + file.size, 0));
  return new Map(await Promise.all(picked.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const)));
}
