// Puts the playground together in build/playground, from the compiler that `make playground` has built in build/browser.
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { Marked } from "marked";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Sample } from "./playground/project/samples";

const SITE = "../build/playground";
const BUILT = "../build/browser";
type Folder = Record<string, Uint8Array>;

function readFolder(folder: string): Folder {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const wanted = paths.filter((path) => statSync(join(folder, path)).isFile() && !/\.(nes|sav|html|py)$/.test(path));
  return Object.fromEntries(wanted.map((path) => [path, readFileSync(join(folder, path))]));
}

function addSample(sample: Sample, files: Folder): Sample {
  writeFileSync(`${SITE}/samples/${sample.id}.zip`, zipSync(files, { level: 9, mtime: "2000-01-01" }));
  return sample;
}

/** Each row of the table in examples/README.md links to the folders or programs that it describes. */
function examples(): Sample[] {
  const rows = [...readFileSync("../examples/README.md", "utf8").matchAll(/^\| (\[.*) \| (.*) \|$/gm)];
  return rows.flatMap(([, links, summary]) =>
    [...links.matchAll(/\[(\w+)\]/g)].flatMap(([, folder]) => {
      const files = readFolder(`../examples/${folder}`);
      const programs = Object.keys(files).filter((path) => /^program\b/im.test(Buffer.from(files[path]).toString()) && /\.(pas|nsp)$/.test(path));
      const describe = (main: string): string => (programs.length > 1 && /^\{ (.*?) \}/s.exec(files[main].toString())?.[1]) || summary;
      return programs.map((main) => {
        const name = basename(main).replace(/\.\w+$/, "");
        const own = Object.entries(files).filter(([path]) => path === main || !programs.includes(path));
        return addSample({ id: name, group: "Examples", name, title: name.replace("_", " "), summary: describe(main), main }, Object.fromEntries(own));
      });
    }));
}

function applyDifference(source: string, difference: string): string {
  const side = (mark: string): string =>
    difference.split("\n").filter((line) => ` ${mark}`.includes(line.charAt(0))).map((line) => `\n${line.slice(1)}`).join("") + "\n";
  if (!source.includes(side("-"))) throw new Error(`the tutorial's difference does not apply:\n${difference}`);
  return source.replace(side("-"), () => side("+"));
}

/** The rest of the manual is not on the site, so a link is only its words. */
const markdown = new Marked({ renderer: { link({ tokens }): string { return this.parser.parseInline(tokens); } } });

/** The game as it stands after each step that changes it. */
function tutorialSteps(): Sample[] {
  const { "game.pas": start, "game.test": test, ...art } = readFolder("../template");
  let source = start.toString();
  return readFileSync("../docs/tutorial.md", "utf8").split(/^## (?=\d)/m).slice(1).map((step, index) => {
    for (const [, difference] of step.matchAll(/```diff\n(.*?)\n```/gs)) source = applyDifference(source, difference);
    const script = /```text\n(game .*?)```/s.exec(step)?.[1] ?? (index ? "" : test.toString().replace("game.pas", "starfall.pas"));
    const id = `tutorial-${index + 1}`;
    writeFileSync(`${SITE}/samples/${id}.html`, markdown.parse(`## ${step}`, { async: false }));
    for (const [image] of step.matchAll(/images\/[\w.-]+/g)) cpSync(`../docs/${image}`, `${SITE}/${image}`);
    const files = { "starfall.pas": Buffer.from(source), ...art, ...(script ? { "starfall.test": Buffer.from(script) } : {}) };
    return addSample({ id, group: "Tutorial", name: "starfall", title: step.split("\n")[0], summary: "", main: "starfall.pas" }, files);
  });
}

/** For every package that the bundle holds. */
function licences(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].sort().filter((folder) => existsSync(`${folder}/LICENSE`))
    .map((folder) => `\n==== ${folder.replace("node_modules/", "")} ====\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`).join("");
}

rmSync(SITE, { recursive: true, force: true });
mkdirSync(`${SITE}/samples`, { recursive: true });
for (const name of ["nespas.js", "nespas.wasm"]) cpSync(`${BUILT}/${name}`, `${SITE}/${name}`);
cpSync("playground/index.html", `${SITE}/index.html`);
writeFileSync(`${SITE}/console.wasm`, gunzipSync(readFileSync(`${BUILT}/player/console.wasm.gz`)));
const { metafile } = buildSync({
  entryPoints: { main: "playground/main.ts", worker: "playground/compiler/worker.ts" },
  define: { SAMPLES: JSON.stringify([...tutorialSteps(), ...examples()]), COMPILER_BYTES: String(statSync(`${SITE}/nespas.wasm`).size) },
  bundle: true, minify: true, metafile: true, target: "es2022", outdir: SITE,
});
writeFileSync(`${SITE}/LIBRARIES.txt`, readFileSync(`${BUILT}/LIBRARIES.txt`, "utf8") + licences(Object.keys(metafile.inputs)));
