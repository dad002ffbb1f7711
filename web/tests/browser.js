// What the browser's tests and benchmark share: Chromium, the native nespas, and a server for the playground.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = resolve(fileURLToPath(new URL(".", import.meta.url)), "../..");
export const SITE = join(ROOT, "build/playground");
const PATIENCE_MS = 60000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const nespas = (words, cwd) => execFileSync(process.env.NESPAS ?? join(ROOT, "build/nespas"), words, { cwd, encoding: "utf8", stdio: "pipe" });

export function launch() {
  const found = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found, args: ["--disable-gpu", "--disable-quic"] });
}

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "nespas-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A browser profile of its own. An exception in any of its pages fails the test. */
export async function newProfile(test, browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const failures = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (failure) => failures.push(failure.error()));
  test.after(async () => {
    await context.close();
    if (failures.length) throw failures[0];
  });
  return context;
}

/** Below a folder, as a site often is. */
export async function serveSite() {
  const server = createServer((request, response) => {
    const path = join(SITE, request.url.replace(/^\/play\//, "").replace(/^$/, "index.html"));
    response.writeHead(existsSync(path) ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(existsSync(path) ? readFileSync(path) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { address: `http://127.0.0.1:${server.address().port}/play/`, close: () => server.close().closeAllConnections() };
}

/** For a person to look at. */
export async function screenshot(page, name) {
  mkdirSync(join(ROOT, "build/screenshots"), { recursive: true });
  await page.screenshot({ path: join(ROOT, `build/screenshots/${name}.png`), fullPage: true });
}

/** The game's canvas is read in the page: [red, green, blue] at that place becomes what is wanted. */
export function awaitPixel(page, selector, [x, y], wanted) {
  return page.waitForFunction(([selector, x, y, wanted]) =>
    String(document.querySelector(selector).getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)) === wanted, [selector, x, y, String([...wanted])]);
}

export function nesColor(folder, number) {
  nespas(["color", "palette", "-o", "all.pal"], folder);
  return readFileSync(join(folder, "all.pal")).subarray(3 * number, 3 * number + 3);
}
