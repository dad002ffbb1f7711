// Measures the exported page and the playground in Chromium, beside the native program. `make bench-browser` runs it.
import { readFileSync, statSync, writeFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launch, nespas, ROOT, serveSite } from "./browser.js";

const EDITS = 9;
const FRAMES = 1200;
const GAMES = { template: ["template/game.pas", "tutorial-1"], platformer: ["examples/platformer/platformer.pas", "platformer"] };

const median = (numbers) => [...numbers].sort((first, second) => first - second)[numbers.length >> 1];

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

async function firstLoadBytes(browser, address) {
  const context = await browser.newContext();
  const bodies = new Map();
  context.on("response", (response) => bodies.set(response.url(), fetch(response.url()).then((again) => again.arrayBuffer())));
  const page = await context.newPage();
  await page.goto(address);
  await page.locator("#status.playing").waitFor();
  const sizes = (await Promise.all(bodies.values())).map((body) => gzipSync(body).length);
  await context.close();
  return sizes.reduce((sum, size) => sum + size);
}

/** From a key's press to the new game's start. */
async function editToGame(browser, address) {
  const page = await browser.newPage();
  await page.goto(address);
  await page.locator("#status.playing").waitFor();
  await page.locator(".cm-content").focus();
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.evaluate(() => void (window.timing = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
      const status = document.querySelector("#status");
      new MutationObserver(() => status.className === "playing" && resolve(performance.now() - timeStamp)).observe(status, { attributes: true });
    }, { once: true, capture: true }))));
    await page.keyboard.press("Space");
    times.push(await page.evaluate(() => window.timing));
    await page.waitForTimeout(300);
  }
  await page.close();
  return [times[0], median(times)];
}

/** The console, its sound and the picture, with the benchmark as the display. */
async function frameCost(browser, path) {
  const page = await browser.newPage();
  await page.addInitScript(() => void (window.requestAnimationFrame = (callback) => (window.refresh = callback)));
  await page.goto(pathToFileURL(path).href);
  await page.waitForTimeout(1000);
  await page.keyboard.press("x");
  const total = await page.evaluate((frames) => {
    const start = performance.now();
    for (let frame = 1; frame <= frames; frame++) {
      if (frame % 100 === 0) document.documentElement.dispatchEvent(new KeyboardEvent("keydown", { code: frame === 100 ? "Enter" : "ArrowRight" }));
      window.refresh((frame * 1000) / 60.0988);
    }
    return performance.now() - start;
  }, FRAMES);
  await page.close();
  return total / FRAMES;
}

const folder = mkdtempSync(join(tmpdir(), "nespas-"));
const [browser, site] = await Promise.all([launch(), serveSite()]);
const rows = {};
for (const [name, [source, sample]] of Object.entries(GAMES)) {
  const [rom, page] = [".nes", ".html"].map((extension) => join(folder, name + extension));
  const nativeBuild = median([1, 2, 3].map(() => milliseconds(() => nespas(["build", source, "-o", rom], ROOT))));
  nespas(["build", source, "-o", rom, "--emit", "html"], ROOT);
  writeFileSync(join(folder, "input.txt"), "100 start\n200 right\n");
  const nativeFrame = milliseconds(() => nespas(["run", rom, "--frames", String(FRAMES), "--input", "input.txt"], folder)) / FRAMES;
  const [firstEdit, edit] = await editToGame(browser, `${site.address}#sample=${sample}`);
  rows[name] = {
    "ROM, KB": Math.round(readFileSync(rom).length / 1000),
    "page, KB": Math.round(statSync(page).size / 1000),
    "first edit, ms": Math.round(firstEdit),
    "edit, ms": Math.round(edit),
    "native build, ms": Math.round(nativeBuild),
    "frame, ms": Number((await frameCost(browser, page)).toFixed(2)),
    "native frame, ms": Number(nativeFrame.toFixed(2)),
  };
}
console.table(rows);
console.log(`The playground loads ${Math.round((await firstLoadBytes(browser, site.address)) / 1000)} KB with gzip before its first game.`);
await Promise.all([browser.close(), site.close()]);
rmSync(folder, { recursive: true });
