// The page of `nespas build --emit html`, opened from a disk in Chromium.
import assert from "node:assert/strict";
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { awaitPixel, launch, nesColor, nespas, newProfile, ROOT, scratchFolder, screenshot } from "./browser.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const game = (declarations, setup, eachFrame) =>
  `${declarations}\nbegin ${setup}; nes.run; repeat nes.wait_frame; ${eachFrame} until false end.`;
const pressed = (button, pad = 1) => `nes.controller_pressed(${pad}, nes.button_${button})`;
const ECHO = game("", "", ["a", "b", "start", "left", "up"].map((button) => `if ${pressed(button)} then writeln('${button}');`).join("") +
  `if ${pressed("a", 2)} then writeln('second');`);

function exported(folder, name, source) {
  writeFileSync(join(folder, `${name}.pas`), source);
  nespas(["build", `${name}.pas`, "--emit", "html"], folder);
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

const awaitText = (page, text) => page.waitForFunction((text) => document.querySelector(".player-text").textContent.endsWith(text), text);

/** Makes the test the display: page.evaluate(() => refresh(HZ, SECONDS)) shows that many frames. */
function takeOverTheDisplay() {
  let now = 0;
  let waiting;
  window.requestAnimationFrame = (callback) => (waiting = callback);
  window.refresh = (hertz, seconds) => {
    for (let count = 0; count < hertz * seconds; count++) waiting((now += 1000 / hertz) + (count % 3) * 0.3);
  };
}

async function openWithOwnDisplay(context, address) {
  const page = await context.newPage();
  await page.addInitScript(takeOverTheDisplay);
  await page.goto(address);
  await page.waitForFunction(() => (window.refresh(60, 0.02), document.querySelector(".player-text").textContent), null, { polling: 20 });
  return page;
}

test("it asks for nothing else, and shows the picture of `nespas run` at a whole-number scale", async (t) => {
  const folder = scratchFolder(t);
  cpSync(join(ROOT, "template/art"), join(folder, "art"), { recursive: true });
  const address = exported(folder, "still", game("const Sky = nes.screen('art/sky.png');", "nes.show_screen(Sky); nes.print(2, 2, 'HELLO')", ""));
  nespas(["run", "still.nes", "--frames", "30", "--dump", "screen", "screen.bin"], folder);
  nespas(["color", "palette", "-o", "all.pal"], folder);
  const colors = readFileSync(join(folder, "all.pal"));
  const wanted = [...readFileSync(join(folder, "screen.bin"))].flatMap((color) => [...colors.subarray(3 * color, 3 * color + 3), 255]);
  const page = await (await newProfile(t, browser, { viewport: { width: 1000, height: 650 }, deviceScaleFactor: 1.25 })).newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(address);
  await page.waitForFunction((wanted) => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 256, 240).data.join() === wanted,
    wanted.join(), { polling: 100 });
  assert.deepEqual(requests, [address]);
  assert.equal(Math.round((await page.locator("canvas").boundingBox()).width * 1.25), 3 * 256);
  await screenshot(page, "page-wide");
  await page.getByRole("button", { name: "Full screen" }).click();
  await page.waitForFunction(() => document.fullscreenElement);
});

test("keys and game pads play it", async (t) => {
  const page = await (await newProfile(t, browser)).newPage();
  await page.goto(exported(scratchFolder(t), "echo", ECHO.replace("nes.run;", "nes.run; nes.wait_frame; writeln('on');")));
  await awaitText(page, "on\n");
  for (const [key, answer] of Object.entries({ x: "a", z: "b", Enter: "start", ArrowLeft: "left", h: "second" })) {
    await page.keyboard.press(key);
    await awaitText(page, `\n${answer}\n`);
  }
  await page.evaluate(() => (navigator.getGamepads = () => [null, { axes: [0, -1], buttons: [] }]));
  await awaitText(page, "\nup\n");
  await page.evaluate(() => (navigator.getGamepads = () => [{ axes: [], buttons: [{}, { pressed: true }] }]));
  await awaitText(page, "\na\n");
});

test("fingers play it on a phone", async (t) => {
  const page = await (await newProfile(t, browser, { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true })).newPage();
  await page.goto(exported(scratchFolder(t), "echo", ECHO.replace("nes.run;", "nes.set_background_color($11); nes.run; nes.wait_frame; writeln('on');")));
  await awaitText(page, "on\n");
  await page.locator(".touch-a").tap();
  await awaitText(page, "\na\n");
  await page.locator(".touch-cross").tap({ position: { x: 10, y: 75 } });
  await awaitText(page, "\na\nleft\n");
  await screenshot(page, "page-phone");
  await page.setViewportSize({ width: 760, height: 360 });
  await page.locator(".touch-start").tap();
  await awaitText(page, "\nstart\n");
  await screenshot(page, "page-phone-sideways");
});

test("its speed does not depend on the display's", async (t) => {
  const address = exported(scratchFolder(t), "count", game("var N: word;", "", "inc(N); writeln(N);"));
  const page = await openWithOwnDisplay(await newProfile(t, browser), address);
  const count = () => page.evaluate(() => Number(document.querySelector(".player-text").textContent.trim().split("\n").pop()));
  for (const hertz of [30, 50, 60, 75, 144, 240]) {
    const start = await count();
    await page.evaluate((hertz) => window.refresh(hertz, 4), hertz);
    assert.ok(Math.abs((await count()) - start - 4 * 60.1) <= 2, `at ${hertz} Hz`);
  }
});

test("sound starts on the first press, and each piece follows the last with no gap", async (t) => {
  const context = await newProfile(t, browser);
  // The sound card's clock is the test's too, and runs a fifth of a percent fast.
  await context.addInitScript(() => {
    window.pieces = [];
    window.cardSeconds = 0;
    Object.defineProperty(AudioContext.prototype, "currentTime", { get: () => window.cardSeconds });
    Object.defineProperty(AudioContext.prototype, "state", { get: () => "running" });
    AudioBufferSourceNode.prototype.start = function (when) {
      window.pieces.push([Math.round(when * 48000), this.buffer.length, Math.max(...this.buffer.getChannelData(0))]);
    };
  });
  const source = game("", "", "nes.hold_note(nes.pulse1, 69 * 256);").replace("nes.run;", "nes.run; writeln('on');");
  const page = await openWithOwnDisplay(context, exported(scratchFolder(t), "hum", source));
  assert.equal(await page.evaluate(() => (window.refresh(60, 0.5), window.pieces.length)), 0);
  await page.keyboard.press("x");
  const pieces = await page.evaluate(() => {
    for (let frame = 0; frame < 3000; frame++) {
      window.cardSeconds += 1.002 / 60;
      window.refresh(60, 1 / 60);
    }
    return window.pieces;
  });
  assert.ok(pieces.length >= 3000 && pieces.every(([, , peak]) => peak > 0.02));
  assert.deepEqual(pieces.slice(1).filter(([start], at) => start !== pieces[at][0] + pieces[at][1]), []);
});

for (const board of ["mmc3", "unrom512"]) {
  test(`a save on ${board} outlives a reload and a new version at a new address, and no other game sees it`, async (t) => {
    const folder = scratchFolder(t);
    const counter = (name, more) => game(`program ${name}; {$board ${board}} var Told: boolean; ${more} Level: byte; [saved];`, "nes.load_game",
      `if not Told then writeln('level ', Level); Told := true; if ${pressed("a")} then begin inc(Level); nes.save_game; writeln('saved') end;`);
    const page = await (await newProfile(t, browser)).newPage();
    const visit = async (address, level) => {
      await page.goto(address);
      await awaitText(page, `level ${level}\n`);
    };
    const advance = async () => {
      await page.keyboard.press("x");
      await awaitText(page, "saved\n");
    };
    const first = exported(folder, "first", counter("Quest", ""));
    await visit(first, 0);
    await advance();
    await visit(first, 1);
    await visit(exported(folder, "other", counter("Another", "")), 0);
    await visit(exported(folder, "second", counter("Quest", "Spare: word;")), 1);
    await advance();
    copyFileSync(join(folder, "second.html"), join(folder, "third.html"));
    await visit(pathToFileURL(join(folder, "third.html")).href, 2);
    await visit(first, 1);
  });
}

test("it says so when the browser will not keep a save", async (t) => {
  const context = await newProfile(t, browser);
  await context.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("denied", "SecurityError"); } }));
  const page = await context.newPage();
  await page.goto(exported(scratchFolder(t), "keep", game("{$board mmc3} var Level: byte; [saved];", "Level := 1; nes.save_game", "")));
  await page.getByText("not being saved").waitFor();
});

test("the game's name stays text", async (t) => {
  const folder = scratchFolder(t);
  const name = "\"'><img src=x onerror=document.title=1> &amp; {{rom}} é";
  const page = await (await newProfile(t, browser)).newPage();
  await page.goto(exported(folder, name, game("", "nes.set_background_color($16)", "")));
  await awaitPixel(page, "canvas", [9, 9], nesColor(folder, 0x16));
  assert.equal(await page.title(), name);
  assert.equal(await page.locator("img").count(), 0);
});
