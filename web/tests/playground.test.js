// The playground in Chromium, used as a person would use it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { awaitPixel, launch, nesColor, nespas, newProfile, ROOT, scratchFolder, screenshot, serveSite } from "./browser.js";

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch(), serveSite()])));
after(() => Promise.all([browser.close(), site.close()]));

const GAME = "#game canvas";
const plain = (color) => `program Plain;\nbegin\nnes.set_background_color(${color});\nnes.run;\nrepeat nes.wait_frame until false;\nend.\n`;
const awaitPlaying = (page) => page.locator("#status.playing").waitFor();
const awaitSaved = (page) => page.locator("#keeping.saved").waitFor({ state: "attached" });
const awaitSource = (page, text) => page.locator(".cm-content", { hasText: text }).waitFor();
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function open(context, hash = "") {
  const page = await context.newPage();
  await page.goto(site.address + hash);
  await awaitPlaying(page);
  return page;
}

async function rewrite(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]));
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
}

const fromProject = (...paths) => Object.fromEntries(paths.map((path) => [basename(path), readFileSync(join(ROOT, path))]));

async function download(page, id) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(`#download-${id}`).click()]);
  return readFileSync(await file.path());
}

function linkTo(files, name = "shared", main = "game.pas") {
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
  return `#${new URLSearchParams({ name, main, zip: Buffer.from(zip).toString("base64url") })}`;
}

test("edit, mend an error, complete, hover, pick a colour, and reload", async (t) => {
  const folder = scratchFolder(t);
  const page = await open(await newProfile(t, browser));
  await page.locator(".cm-content .swatch").first().waitFor();
  await page.waitForFunction((game) => new Set(document.querySelector(game).getContext("2d").getImageData(0, 0, 256, 240).data).size > 9, GAME);
  await screenshot(page, "playground-wide");

  await rewrite(page, plain("$16"));
  await awaitPixel(page, GAME, [9, 9], nesColor(folder, 0x16));
  await rewrite(page, plain("$1A").replace("nes.run;", "nes.rum;"));
  await page.locator("#status.failed").waitFor();
  assert.match(await page.locator(".cm-lintRange-error").textContent(), /rum/);
  await awaitPixel(page, GAME, [9, 9], nesColor(folder, 0x16));
  await screenshot(page, "playground-error");
  await page.locator("#problems .finding", { hasText: "starfall.pas:4" }).click();
  await page.keyboard.press("Home");
  await page.keyboard.press("Shift+End");
  await page.keyboard.type("nes.ru", { delay: 30 });
  await page.getByRole("option", { name: /^run/ }).click();
  await page.keyboard.type(";");
  await awaitPixel(page, GAME, [9, 9], nesColor(folder, 0x1a));

  await page.locator(".cm-line", { hasText: "wait_frame" }).hover({ position: { x: 130, y: 10 } });
  await page.locator(".explanation", { hasText: "procedure nes.wait_frame" }).waitFor();
  await page.mouse.move(0, 0);
  await page.locator(".cm-content .swatch").click();
  await screenshot(page, "playground-picker");
  await click(page, "$21");
  await awaitPixel(page, GAME, [9, 9], nesColor(folder, 0x21));
  await page.locator(".cm-line", { hasText: "$21" }).click();
  for (const key of ["Control+k", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.reload();
  await awaitSource(page, "($22)");
  await awaitPixel(page, GAME, [9, 9], nesColor(folder, 0x22));
});

test("dropped art joins the project, and the downloads are what the command line makes", async (t) => {
  const folder = scratchFolder(t);
  const context = await newProfile(t, browser);
  const page = await open(context);
  await drop(page, fromProject("examples/color/valley.png"));
  await page.locator("#preview-about pre", { hasText: "nes.screen('valley.png')" }).waitFor();
  await page.locator("#preview-game canvas").waitFor();
  await screenshot(page, "playground-preview");
  await click(page, "starfall.pas");
  await rewrite(page, readFileSync(join(ROOT, "examples/color/fade.pas"), "utf8"));
  writeFileSync(join(folder, "project.zip"), await download(page, "zip"));
  execFileSync("python3", ["-m", "zipfile", "-e", "project.zip", "."], { cwd: folder });
  nespas(["build", "starfall.pas"], folder);
  assert.ok((await download(page, "rom")).equals(readFileSync(join(folder, "starfall.nes"))));
  writeFileSync(join(folder, "page.html"), await download(page, "page"));
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  await page.waitForFunction(() => new Set(document.querySelector("canvas").getContext("2d").getImageData(0, 0, 256, 240).data).size > 9);
});

test("maps, sheets and tunes are previewed by the compiler", async (t) => {
  const page = await open(await newProfile(t, browser), "#sample=platformer");
  for (const [file, call] of [["lake.tmx", "nes.map"], ["sprites.png", "nes.sprites"]]) {
    await click(page, file);
    await page.locator("#preview-about pre", { hasText: call }).waitFor();
    assert.ok(await page.locator("#preview-game").isVisible(), await page.locator("#preview-about pre").textContent());
  }
  await click(page, "audio.txt");
  await page.locator(".tracks button").first().click();
  await page.locator("#game .player-notice", { hasText: "Paused" }).waitFor();
});

test("every example and step opens in a click and builds", async (t) => {
  const page = await open(await newProfile(t, browser));
  await click(page, "Open…");
  const addresses = await page.locator("#gallery .card").evaluateAll((cards) => cards.map((card) => card.hash));
  await screenshot(page, "playground-gallery");
  await page.keyboard.press("Escape");
  assert.ok(addresses.length >= 16);
  for (const address of addresses) {
    await click(page, "Open…");
    await page.locator("#status").evaluate((status) => (status.className = ""));
    await page.locator(`#gallery [href="${address}"]`).click();
    assert.equal(await page.locator("#status:is(.playing, .failed)").getAttribute("class"), "playing", address);
    if (address.endsWith("tutorial-3")) await screenshot(page, "playground-tutorial");
  }
  assert.match(await page.locator("#guide").textContent(), /Share it/);
});

test("the ROMs are those of Linux", async (t) => {
  const folder = scratchFolder(t);
  const programs = JSON.parse(execFileSync("python3", ["-B", "-m", "support.programs"], { cwd: join(ROOT, "tests") }));
  const page = await (await newProfile(t, browser)).newPage();
  await page.goto(site.address);
  await page.evaluate(async () => (window.worker = new Worker("worker.js")).postMessage(await WebAssembly.compile(await (await fetch("nespas.wasm")).arrayBuffer())));
  const filesIn = (top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(top, path)).filter((path) => statSync(join(ROOT, path)).isFile());
  for (const [source, flags] of programs) {
    const files = [...filesIn(dirname(source)), ...filesIn("tests/compat/assets")].map((path) => [`/project/${path}`, readFileSync(join(ROOT, path), "base64")]);
    const rom = await page.evaluate(([words, files]) => new Promise((resolve, reject) => {
      window.worker.onmessage = ({ data }) => resolve(data.outputs[0]?.toBase64() ?? data.stderr);
      window.worker.onerror = ({ message }) => reject(new Error(message));
      window.worker.postMessage({ name: "command", argument: JSON.stringify(words), outputs: ["/out.nes"],
        files: files.map(([path, bytes]) => [path, Uint8Array.fromBase64(bytes)]) });
    }), [["build", source, ...flags, "-o", "/out.nes"], files]);
    nespas(["build", source, ...flags, "-o", join(folder, "linux.nes")], ROOT);
    assert.ok(rom === readFileSync(join(folder, "linux.nes"), "base64"), `${source}: ${rom.slice(0, 80)}`);
  }
});

test("the doctor, the profiler and the inspector examine the project, and a dropped ROM", async (t) => {
  const folder = scratchFolder(t);
  const page = await open(await newProfile(t, browser));
  const show = (name) => page.getByRole("tab", { name }).click();
  await show("Doctor");
  await page.getByText("Nothing is wrong with the picture").waitFor();
  await show("Profiler");
  await page.locator("#profiler td", { hasText: "starfall.pas" }).first().waitFor();
  await screenshot(page, "playground-profiler");

  const roms = join(ROOT, "tests/console/roms");
  execFileSync("ca65", ["-I", roms, join(roms, "faults/picture/long-upload.s"), "-o", "faulty.o"], { cwd: folder });
  execFileSync("ld65", ["-C", join(roms, "case.cfg"), "faulty.o", "-o", "faulty.nes"], { cwd: folder });
  await drop(page, { "faulty.nes": readFileSync(join(folder, "faulty.nes")) });
  await page.getByText("Playing faulty.nes").waitFor();
  await show("Doctor");
  await page.locator("#doctor .finding", { hasText: "vblank-overrun" }).waitFor();
  await screenshot(page, "playground-doctor");
  await show("PPU");
  await page.waitForFunction(() => document.querySelector("#inspector img")?.naturalWidth > 512);
  await drop(page, { "not.nes": Buffer.from("no ROM") });
  await page.locator(".notice").waitFor();
  await click(page, "Back to the project");
  await awaitPlaying(page);
});

test("a link carries a project, and following one loses nothing", async (t) => {
  const context = await newProfile(t, browser, { permissions: ["clipboard-read", "clipboard-write"] });
  const page = await open(context);
  await rewrite(page, `${plain("$16")}{ mine }`);
  await click(page, "Share");
  await page.getByText("on the clipboard").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const friend = await open(await newProfile(t, browser), new URL(link).hash);
  await awaitSource(friend, "{ mine }");

  await page.goto(site.address + linkTo({ "game.pas": `${plain("$11")}{ theirs }` }));
  await awaitSource(page, "{ theirs }");
  await rewrite(page, `${plain("$12")}{ theirs, changed }`);
  await page.goBack();
  await awaitSource(page, "{ mine }");
  await click(page, "Open…");
  await page.locator("#gallery .own .card", { hasText: "shared" }).click();
  await awaitSource(page, "{ theirs, changed }");
  for (const broken of [link.slice(0, -200), site.address + linkTo({ "../game.pas": plain("$11") })]) {
    await page.goto(broken);
    await page.getByText("The link cannot be opened").waitFor();
    await awaitSource(page, "{ theirs, changed }");
    await click(page, "Dismiss");
  }
});

test("a shared project is data", async (t) => {
  const markup = "<img src=x onerror=window.ran=1>";
  const source = `program P;\n{ ${markup} [a](javascript:ran=1) }\nprocedure Hovered; begin writeln('${markup}') end;\nbegin Hovered; nes.run end.`;
  const page = await open(await newProfile(t, browser), linkTo({ "game.pas": source, "a.svg": "<svg onload='ran=1'/>", "b.html": markup }, markup));
  await page.locator("#game .player-text", { hasText: markup }).waitFor();
  await page.locator(".cm-line", { hasText: "procedure" }).hover({ position: { x: 110, y: 10 } });
  await page.locator(".explanation", { hasText: markup }).waitFor();
  for (const name of ["a.svg", "b.html"]) await click(page, name);
  assert.equal(await page.locator("#project-name").textContent(), markup);
  assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("img[src=x], svg[onload], [href^=javascript]").length]), [undefined, 0]);
});

test("a second tab follows the first, and if both change the project, both versions are kept", async (t) => {
  const context = await newProfile(t, browser);
  const first = await open(context);
  await rewrite(first, `${plain("$16")}{ one }`);
  await awaitSaved(first);
  const second = await open(context);
  await rewrite(first, `${plain("$16")}{ two }`);
  await awaitSource(second, "{ two }");

  await first.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await rewrite(first, `${plain("$16")}{ left }`);
  await awaitSaved(first);
  await rewrite(second, `${plain("$16")}{ right }`);
  await second.getByText("Another tab has changed").waitFor();
  for (const [page, text] of [[first, "{ left }"], [second, "{ right }"]]) {
    await page.reload();
    await awaitSource(page, text);
  }
});

test("a full store is announced and tried again, and a reload meanwhile asks first and keeps the work", async (t) => {
  const page = await open(await newProfile(t, browser));
  const fillStore = () => page.evaluate(() => {
    window.put ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
  });
  await fillStore();
  await rewrite(page, `${plain("$16")}{ first }`);
  await page.getByText("Not saved").waitFor();
  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await awaitSaved(page);

  await fillStore();
  await page.locator(".cm-content").click();
  await rewrite(page, `${plain("$16")}{ second }`);
  await page.getByText("Not saved").waitFor();
  const [question] = await Promise.all([page.waitForEvent("dialog").then(async (dialog) => (await dialog.accept(), dialog.type())), page.reload()]);
  assert.equal(question, "beforeunload");
  await awaitSource(page, "{ second }");
});

test("a crashed compile loses nothing, and the next one works", async (t) => {
  const folder = scratchFolder(t);
  const page = await open(await newProfile(t, browser));
  for (const worker of page.workers())
    await worker.evaluate(() => void (self.onmessage = () => reportError(new WebAssembly.RuntimeError("unreachable"))));
  await rewrite(page, plain("$16"));
  await page.getByText("The compiler stopped").waitFor();
  await awaitSaved(page);
  await rewrite(page, plain("$2A"));
  await awaitPixel(page, GAME, [9, 9], nesColor(folder, 0x2a));
  await page.locator(".cm-content .swatch").waitFor();
});

test("a project has several files, and an error in a unit leads there", async (t) => {
  const page = await open(await newProfile(t, browser), linkTo({ "game.pas": "begin writeln(1) end." }));
  await click(page, "New file");
  await page.keyboard.type("tools.pas\n");
  await awaitSource(page, "unit tools");
  await rewrite(page, "unit Tools;\ninterface\nconst Answer = Unknown;\nimplementation\nend.");
  await click(page, "game.pas");
  await rewrite(page, "uses Tools; begin writeln(Answer) end.");
  await page.locator("#problems .finding", { hasText: "tools.pas:3" }).click();
  await awaitSource(page, "Unknown");
  await rewrite(page, "unit Tools; interface const Answer = 42; implementation end.");
  await page.locator("#game .player-text", { hasText: "42" }).waitFor();
  await click(page, "Delete");
  await page.locator("#status.failed").waitFor();
  await click(page, "Undo");
  await awaitPlaying(page);
});

test("it works from the keyboard, fits a phone, and says that it is loading", async (t) => {
  const context = await newProfile(t, browser, { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2 });
  const page = await context.newPage();
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await page.route("**/nespas.wasm", (route) => held.then(() => route.continue()));
  await page.goto(site.address);
  await page.getByText("Loading the compiler").waitFor();
  arrive();
  await awaitPlaying(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const reached = new Set();
  for (let step = 0; step < 40; step++) {
    await page.keyboard.press("Tab");
    reached.add(await page.evaluate(() => document.activeElement.id || document.activeElement.className));
  }
  for (const name of ["open", "share", "cm-content", "game", "problems-tab"]) assert.ok(reached.has(name), name);
  await screenshot(page, "playground-narrow");
});
