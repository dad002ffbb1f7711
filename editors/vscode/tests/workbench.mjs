// A real VS Code with the packaged extension: code-server, seen through Chromium. Games open on a virtual display.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const NESPAS = process.env.NESPAS ?? join(ROOT, "build/nespas");
const PATIENCE_MS = 60000;
const SETTINGS = {
  "nespas.path": NESPAS,
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
};

async function firstMatch(stream, pattern) {
  for await (const line of createInterface({ input: stream })) if (pattern.test(line)) return pattern.exec(line)[0];
  throw new Error(`nothing like ${pattern} was printed`);
}

export async function startWorkbench() {
  const home = mkdtempSync(join(tmpdir(), "nespas-"));
  const display = spawn("Xvfb", ["-displayfd", "1", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
  // code-server needs the Node.js that came with it. An empty gallery keeps it from asking other machines.
  const env = { ...process.env, DISPLAY: ":" + await firstMatch(display.stdout, /\d+/), SDL_AUDIODRIVER: "dummy",
    PATH: dirname(process.env.CODE_SERVER) + delimiter + process.env.PATH,
    XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home, EXTENSIONS_GALLERY: "{}" };
  for (const folder of ["User", "Machine"]) {
    mkdirSync(join(home, "code-server", folder), { recursive: true });
    writeFileSync(join(home, "code-server", folder, "settings.json"), JSON.stringify(SETTINGS));
  }
  const extensions = ["--extensions-dir", join(home, "extensions")];
  execFileSync(process.env.CODE_SERVER, [...extensions, "--install-extension", join(ROOT, "editors/vscode/nespas.vsix")], { env });
  const server = spawn(process.env.CODE_SERVER, [...extensions, "--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry",
    "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const address = await firstMatch(server.stdout, /http:\/\/127\.0\.0\.1:\d+/);
  server.stdout.resume();
  const found = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? found, args: ["--disable-gpu"] });
  return {
    home,
    xdotool: (...words) => execFileSync("xdotool", words, { env, timeout: PATIENCE_MS }),
    async open(folder, file) {
      const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
      await page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
      await page.getByRole("treeitem", { name: file, exact: true }).dblclick();
      await page.locator(".view-line").first().waitFor();
      return page;
    },
    async close() {
      await browser.close();
      process.kill(-server.pid, "SIGKILL");
      display.kill();
      rmSync(home, { recursive: true, maxRetries: 5 });
    },
  };
}
