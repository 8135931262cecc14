// What the tests and the benchmark share: the command, its pages, and a browser with no network.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const P5 = fileURLToPath(new URL("node_modules/p5/lib/p5.min.js", import.meta.url));
export const RELEASED_GAMES = ["bullets", "shooter", "disks", "hunger_snake", "coin_snake", "falling_blocks"];
export const GAMES = [...RELEASED_GAMES, "platformer", "breakout"];
/** @type {Device} */
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** Only ends a check that has failed. */
const PATIENCE = Number(process.env.PATIENCE ?? 90) * 1000;

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], { cwd: ROOT });
const TARGET = JSON.parse(String(metadata)).target_directory;
/** Where `prepare.js` leaves the pages, and its project. */
export const WORK = path.join(TARGET, "sketchcade", "browser");
export const SITE = path.join(WORK, "site");
export const PROJECT = path.join(WORK, "trouble");
/** A project of the tests builds in the checkout's folder, which has its dependencies already. */
export const ENVIRONMENT = { ...process.env, CARGO_TARGET_DIR: TARGET };

const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "sketchcade-"));
process.on("exit", () => fs.rmSync(SCRATCH, { recursive: true }));

/** @param {string} name */
export function programOf(name) {
  assert(process.env.PROGRAMS, "PROGRAMS must name the folder of the built sketches, as .ci/browser does");
  return path.join(process.env.PROGRAMS, name);
}

/** @type {(program: string, options: string[], cwd?: string) => { status: number | null, out: string, err: string }} */
export function run(program, options, cwd = ROOT) {
  const ran = spawnSync(programOf(program), options, { cwd, env: ENVIRONMENT, encoding: "utf8", maxBuffer: 1 << 28 });
  return { status: ran.status, out: ran.stdout, err: ran.stderr };
}

/** @type {(program: string, options: string[], cwd?: string) => string} */
export function succeed(program, options, cwd) {
  const { status, out, err } = run(program, options, cwd);
  assert.equal(status, 0, err);
  return out;
}

/** @param {string} name */
export function pageOf(name) {
  return path.join(WORK, `${name}.html`);
}

/** @type {(name: string, hash?: string) => string} */
export function addressOf(name, hash = "") {
  return pathToFileURL(pageOf(name)).href + hash;
}

/** @type {(name: string, content?: string | Buffer) => string} */
export function scratchFile(name, content) {
  const folder = fs.mkdtempSync(path.join(SCRATCH, "files-"));
  if (content !== undefined) fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/**
 * Makes a project with `new`, and copies files of the checkout into it.
 * @param {string} name
 * @param {Record<string, string>} files
 */
export function makeProject(name, files) {
  // Inside the checkout, `new` would add a sketch to it.
  const [made, project] = [scratchFile(name), path.join(WORK, name)];
  succeed("sketchcade", ["new", name], path.dirname(made));
  fs.rmSync(project, { recursive: true, force: true });
  fs.cpSync(made, project, { recursive: true });
  for (const [file, source] of Object.entries(files)) fs.cpSync(path.join(ROOT, source), path.join(project, file));
  return project;
}

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]);
  return chromium.launch({ executablePath: String(executablePath).trim() });
}

/** A tab, and what it has logged. */
export class Tab {
  /** @type {string[]} The JSON lines. */
  lines = [];
  /** @type {string[]} */
  warnings = [];
  /** @type {Error[]} */
  exceptions = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.exceptions.push(error));
    page.on("console", (message) => (message.type() === "log" ? this.lines : this.warnings).push(message.text()));
  }

  /** The canvas has its first picture. */
  async shown() {
    await this.page.locator("#canvas.shown").waitFor();
  }

  /** @param {RegExp | string} text */
  async notice(text) {
    await this.page.locator(".notice", { hasText: text }).waitFor();
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async openPanel() {
    await this.shown();
    if (await this.page.locator("#panel").isHidden()) await this.page.locator("#tweak").click();
    await this.page.locator("#readout", { hasText: /^tick |way to/ }).waitFor();
  }

  async tick() {
    // On the way to a tick, it reads "at 3, on the way to 20".
    return Number(/(?:^tick|way to) (\d+)/.exec(await this.page.locator("#readout").innerText())?.[1]);
  }

  /** @param {number} tick */
  async frozenAt(tick) {
    await this.openPanel();
    await this.page.locator("#readout", { hasText: `tick ${tick} of` }).waitFor();
    await this.button("Play").waitFor();
  }

  /** @param {number} count */
  async ticksPass(count) {
    await this.openPanel();
    const goal = ((await this.tick()) || 0) + count;
    await until(async () => (await this.tick()) >= goal);
  }

  async freeze() {
    await this.openPanel();
    await this.page.keyboard.press("F2");
    await this.button("Play").waitFor();
    return this.tick();
  }

  /** @type {(name: string, shown: string) => Promise<void>} */
  async watched(name, shown) {
    await this.openPanel();
    const value = this.page.locator(`#watched .name:text-is(${JSON.stringify(name)}) + .value`);
    await until(async () => (await value.innerText()) === shown);
  }

  /** @param {() => Promise<unknown>} cause */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return fs.readFileSync(await download.path());
  }

  async replay() {
    return String(await this.download(() => this.page.keyboard.press("F8")));
  }

  async pixels() {
    const url = await this.page
      .locator("#canvas")
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
    return readPng(Buffer.from(url.split(",")[1], "base64"));
  }
}

/**
 * Opens a page until the test ends. An exception in the page fails the test.
 * @param {import("node:test").TestContext} test
 * @param {Browser} browser
 * @param {string} address
 * @param {Device & { before?: () => void }} [device] `before` runs ahead of the page's own code.
 */
export async function open(test, browser, address, { before, ...device } = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, offline: true, ...device });
  if (before) await context.addInitScript(before);
  const tab = new Tab(await context.newPage());
  test.after(async () => {
    await context.close();
    assert.deepEqual(tab.exceptions, []);
  });
  await tab.page.goto(address);
  return tab;
}

/** @param {() => unknown} isSo */
export async function until(isSo) {
  const limit = Date.now() + PATIENCE;
  while (!(await isSo())) {
    assert(Date.now() < limit, `gave up waiting for ${isSo}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** @param {Buffer} file */
export function readPng(file) {
  return PNG.sync.read(file);
}

/** @type {(picture: PNG, other: PNG) => number} */
export function differingBytes(picture, other) {
  assert.deepEqual([picture.width, picture.height], [other.width, other.height]);
  return picture.data.reduce((count, byte, index) => count + Number(byte !== other.data[index]), 0);
}
