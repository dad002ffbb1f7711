// A project as a zip, which the command line builds once it is unpacked; and as a link, which holds such a zip.
import { unzipSync, zipSync } from "fflate";
import { fromBase64, toBase64 } from "../../player/bytes";
import { checkSize, type Files, makeProject, type Project } from "./project";

/** Chromium takes far longer ones, but chat and mail programs cut them. */
export const LONGEST_LINK = 64000;

export function toZip(project: Project): Uint8Array {
  return zipSync(Object.fromEntries(project.files), { level: 9 });
}

/** People zip a folder as often as its files, and macOS adds some of its own. */
export function withoutWrapping(files: Files): Files {
  const kept = [...files].filter(([path]) => !/(^|\/)(\.|__MACOSX\/)|\/$/.test(path));
  const folder = kept[0]?.[0].match(/^[^/]+\//)?.[0];
  const isWrapped = folder !== undefined && kept.every(([path]) => path.startsWith(folder));
  return new Map(kept.map(([path, bytes]) => [isWrapped ? path.slice(folder.length) : path, bytes]));
}

function unzip(zip: Uint8Array): Files {
  let count = 0;
  let bytes = 0;
  try {
    // The sizes are checked before anything is unpacked.
    const filter = (file: { originalSize: number }): boolean => (checkSize(++count, (bytes += file.originalSize)), true);
    return new Map(Object.entries(unzipSync(zip, { filter })).map(([path, data]) => [path.replaceAll("\\", "/"), data]));
  } catch (failure) {
    checkSize(count, bytes);
    throw new Error("It is damaged, or was cut short.", { cause: failure });
  }
}

export function fromZip(name: string, zip: Uint8Array, main?: string): Project {
  return makeProject(name, main ? unzip(zip) : withoutWrapping(unzip(zip)), main);
}

/** What follows the # of an address, which a browser sends to no server. */
export function toLink(project: Project): URLSearchParams {
  const zip = toBase64(toZip(project)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URLSearchParams({ name: project.name, main: project.main, zip });
}

export function fromLink(link: URLSearchParams): Project {
  const letters = (link.get("zip") ?? "").replaceAll("-", "+").replaceAll("_", "/").replace(/[^\w+/]/g, "");
  const zip = fromBase64(letters.length % 4 === 1 ? letters.slice(0, -1) : letters);
  return fromZip(link.get("name") ?? "", zip, link.get("main") ?? undefined);
}
