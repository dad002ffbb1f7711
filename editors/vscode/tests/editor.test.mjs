// `make test-editor` runs this. With UPDATE=1 it takes the tutorial's picture anew.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { NESPAS, ROOT, startWorkbench } from "./workbench.mjs";

let workbench;
before(async () => { workbench = await startWorkbench(); });
after(() => workbench.close());

const see = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const press = (page, name) => page.locator(".debug-toolbar").getByRole("button", { name }).click();

async function goTo(page, line, column) {
  await page.keyboard.press("Control+g");
  await page.locator(".quick-input-box input").fill(`:${line}:${column}`);
  await page.keyboard.press("Enter");
  await see(page, ".statusbar", `Ln ${line}, Col ${column}`);
}

/** F5 and F9 do nothing until the extension has started, which it has once it can list the file's names. */
async function awaitExtension(page) {
  await see(page, ".statusbar", "NES Pascal");
  await page.keyboard.press("Control+Shift+o");
  await see(page, ".quick-input-list", /symbols \(\d+\)/);
  await page.keyboard.press("Escape");
}

/** If the test fails, a person can see what the editor showed. */
async function inEditor(folder, file, steps) {
  const page = await workbench.open(folder, file);
  try {
    await steps(page);
  } finally {
    mkdirSync(join(ROOT, "build/screenshots"), { recursive: true });
    await page.screenshot({ path: join(ROOT, `build/screenshots/${file}.png`) });
    await page.close();
  }
}

function project(name, files) {
  const folder = join(workbench.home, name);
  mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

const GAME = `program Game;
uses Dice;
var Lives: byte; Rocks: array[1..2] of record Y: integer end;
begin
  nes.set_background_color($21); Lives := Roll(6);
  Rocks[2].Y := -5; nes.run;
  repeat inc(Rocks[2].Y); nes.wait_frame until Lievs = 0;
end.
`;
const DICE = `unit Dice;
interface
{ Throws a die. }
function Roll(Sides: byte): byte;
implementation
function Roll(Sides: byte): byte;
begin
  Roll := random(Sides) + 1;
end;
end.
`;

test("the language's features", () => inEditor(project("my gämes", { "game.pas": GAME, "dice.pas": DICE }), "game.pas", async (page) => {
  await see(page, ".statusbar", "NES Pascal");
  await page.locator(".squiggly-error").waitFor();
  await page.locator(".colorpicker-color-decoration").waitFor();
  await goTo(page, 7, 50);
  await page.keyboard.press("F8");
  await see(page, ".marker-widget", "Lievs");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+d");
  await page.keyboard.type("Liv");
  await see(page, ".suggest-widget .focused", "Lives");
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-error").waitFor({ state: "detached" });

  await goTo(page, 5, 48);
  await page.keyboard.press("Control+Shift+Space");
  await see(page, ".parameter-hints-widget", "Sides");
  await page.keyboard.press("Escape");
  await goTo(page, 5, 44);
  await page.keyboard.press("Control+k");
  await page.keyboard.press("Control+i");
  await see(page, ".monaco-hover", "Throws a die.");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+Shift+o");
  await see(page, ".quick-input-list", "Rocks");
  await page.keyboard.press("Escape");
  await goTo(page, 5, 44);
  await page.keyboard.press("F2");
  await page.locator("input.rename-input").fill("Throw");
  await page.keyboard.press("Enter");
  await see(page, ".view-line", /Throw\(6\)/);
  await page.keyboard.press("F12");
  await see(page, ".view-line", /Throw\s:=\srandom/);
}));

const variable = (page, name) => page.locator(".debug-variables .expression").filter({ has: page.locator(".name", { hasText: new RegExp(`^${name}\\b`) }) });
const seeVariable = (page, name, value) => variable(page, name).locator(".value", { hasText: new RegExp(`^${value}$`) }).waitFor();

async function ask(page, expression) {
  const answers = page.locator(".repl .evaluation-result");
  await page.locator(".repl-input-wrapper").click();
  await page.keyboard.insertText(`'${ask.count = (ask.count ?? 0) + 1}:' + chr(48 + ord(${expression}))`);
  await page.keyboard.press("Enter");
  return (await answers.filter({ hasText: `'${ask.count}:` }).textContent()).includes(":1'");
}

test("F5 in a unit, breakpoints, steps, frames and values", () => {
  const folder = project("steps", { "game.pas": GAME.replace("Lievs", "Lives"), "dice.pas": DICE });
  return inEditor(folder, "dice.pas", async (page) => {
    await awaitExtension(page);
    await goTo(page, 8, 3);
    await page.keyboard.press("F9");
    await page.keyboard.press("F5");
    await seeVariable(page, "Sides", 6);
    await see(page, ".debug-call-stack", "game.pas");
    await press(page, /^Step Out/);
    await seeVariable(page, "Rocks", "\\(\\(Y: 0\\), \\(Y: 0\\)\\)");
    await press(page, /^Step Over/);
    await seeVariable(page, "Rocks", ".*-5.*");
    await page.locator(".view-line span span", { hasText: /\.Y/ }).first().hover({ position: { x: 12, y: 8 } });
    await see(page, ".debug-hover-widget", "-5");
    await press(page, /^Step Back/);
    await seeVariable(page, "Rocks", "\\(\\(Y: 0\\), \\(Y: 0\\)\\)");
    await goTo(page, 7, 3);
    await page.keyboard.press("F9");
    await press(page, /^Continue/);
    await seeVariable(page, "Rocks", ".*-5.*");
    await page.keyboard.press("F9");
    for (const [button, y] of [["Next Frame", -4], ["Next Frame", -3], ["Previous Frame", -4]]) {
      await press(page, button);
      await seeVariable(page, "Rocks", `.*${y}.*`);
    }
    await variable(page, "Lives").dblclick();
    await page.locator(".debug-variables input").fill("0");
    await page.keyboard.press("Enter");
    await seeVariable(page, "Lives", 0);
    await press(page, /^Stop/);
    await page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  });
});

/** The tutorial's game, up to the change that plants the bug. */
function plantBug(folder) {
  execFileSync(NESPAS, ["new", folder]);
  const source = join(folder, "starfall.pas"), page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
  const side = (lines, marks) => "\n" + lines.split("\n").slice(0, -1).filter((line) => marks.includes(line.slice(0, 1))).map((line) => line.slice(1) + "\n").join("");
  const changes = [...page.split("images/debugger.png")[0].matchAll(/```diff\n(.*?)```/gs)];
  writeFileSync(source, changes.reduce((text, [, lines]) => text.replace(side(lines, " -"), () => side(lines, " +")), readFileSync(source, "utf8")));
  return folder;
}

test("the tutorial's bug is found by running backwards", () => inEditor(plantBug(join(workbench.home, "starfall")), "starfall.pas", async (page) => {
  await awaitExtension(page);
  await page.keyboard.press("F5");
  await page.locator(".debug-toolbar").waitFor();
  workbench.xdotool("search", "--sync", "--onlyvisible", "--name", "nespas debugger", "windowfocus", "--sync");
  while (!await ask(page, "Score > 999")) workbench.xdotool("keydown", "Return", "sleep", "0.3", "keyup", "Return");
  workbench.xdotool("key", "p");
  await see(page, ".debug-call-stack", "main");
  const globals = page.getByRole("treeitem", { name: "Scope Globals" });
  if (await globals.getAttribute("aria-expanded") === "false") await globals.click();
  await page.getByRole("button", { name: /^Clear Console/ }).click();
  await variable(page, "Score").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Break on Value Change" }).click({ delay: 200 });
  await see(page, ".debug-breakpoints", "Score");
  for (let score = Number(await variable(page, "Score").locator(".value").textContent()); score;) {
    await press(page, /^Reverse/);
    await page.locator(".repl", { hasText: `to ${score}` }).waitFor();
    score = Number(/from (\d+) to \d+\D*$/.exec(await page.locator(".repl .monaco-list-rows").innerText())[1]);
  }
  await see(page, ".debug-call-stack", "MoveStar");
  if (await globals.getAttribute("aria-expanded") === "false") await globals.click();
  await seeVariable(page, "Score", 0);
  assert.match(await page.locator(".repl").innerText(), /Score.is.about.to.change.from.0.to.65535/);
  if (process.env.UPDATE) await page.screenshot({ path: join(ROOT, "docs/images/debugger.png") });
}));
