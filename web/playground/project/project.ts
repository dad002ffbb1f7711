// A project is a few files by their paths. It may come from a stranger's link or zip, so it is checked as it is made.

/** The bytes are never changed in place, so a file has changed exactly if its array is another. */
export type Files = Map<string, Uint8Array>;

export interface Project {
  name: string;
  /** The path of the program that is built. */
  main: string;
  files: Files;
}

export const MOST_FILES = 1000;
export const MOST_BYTES = 64 << 20;
const LONGEST_PATH = 200;

export const toText = (bytes?: Uint8Array): string => new TextDecoder().decode(bytes);
export const toBytes = (text: string): Uint8Array => new TextEncoder().encode(text);
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, "");
export const isModule = (path: string): boolean => /\.(pas|pp|nsp)$/i.test(path);
export const isSource = (path: string): boolean => isModule(path) || /\.inc$/i.test(path);

export function isProgram(path: string, files: Files): boolean {
  const code = isModule(path) ? toText(files.get(path)).replace(/\{[^}]*\}|\(\*[^]*?\*\)|\/\/.*/g, "") : "unit";
  return !/^\s*unit\b/i.test(code);
}

/** Throws unless the file could be unpacked on any system, inside the project's folder. */
export function checkPath(path: string, others: Iterable<string>): void {
  const isOdd = (part: string): boolean => /^\.*$|[\\:*?"<>|\p{Cc}]/u.test(part);
  if (path.length > LONGEST_PATH || path.split("/").some(isOdd))
    throw new Error(`“${path.slice(0, LONGEST_PATH)}” cannot be a file's name. Use one such as art/hero.png.`);
  for (const other of others)
    if (other.startsWith(`${path}/`) || path.startsWith(`${other}/`))
      throw new Error(`“${path}” and “${other}” would make one name both a file and a folder.`);
}

export function checkSize(count: number, bytes: number): void {
  if (count > MOST_FILES || bytes > MOST_BYTES)
    throw new Error(`A project can have at most ${MOST_FILES} files and ${MOST_BYTES >> 20} MiB.`);
}

export function checkFiles(files: Files): void {
  checkSize(files.size, [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0));
  for (const path of files.keys()) checkPath(path, files.keys());
}

/** Unless it is named, the main program is the one called as the project is, or else the one nearest the top. */
export function makeProject(name: string, files: Files, main?: string): Project {
  checkFiles(files);
  const rank = (path: string): number => (path === main ? 0 : stemOf(path) === name ? 1 : 1 + path.split("/").length);
  const [best] = [...files.keys()].filter((path) => path === main || isProgram(path, files)).sort((a, b) => rank(a) - rank(b));
  if (!best) throw new Error("There is no Pascal program among those files.");
  return { name: name.slice(0, 60) || stemOf(best), main: best, files };
}
