// Chromium, Firefox and WebKit behind one interface, WebDriver. Playwright, which `rig.js` uses, drives only
// its own builds of the last two.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { pathToFileURL } from "node:url";
import { Builder, By, Key } from "selenium-webdriver";
import { ServiceBuilder } from "selenium-webdriver/chrome.js";
import { pageOf, readPng, scratchFile, until } from "./rig.js";

/** @typedef {import("selenium-webdriver").WebDriver} WebDriver */
/** @typedef {import("node:test").TestContext} Test */
/** @typedef {{ lines: string[], warnings: string[], exceptions: string[] }} Log */

/** Each driver finds its own browser. WebKit's has no headless mode, so it needs `DISPLAY`. */
export const BROWSERS = {
  Chromium: {
    program: "chromedriver",
    capabilities: { browserName: "chrome", "goog:chromeOptions": { args: ["--headless", "--no-sandbox"] } },
  },
  Firefox: {
    program: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/** Runs in the page ahead of its own code, as plain WebDriver cannot read the console. */
function keepLog() {
  /** @type {Log} */
  const log = { lines: [], warnings: [], exceptions: [] };
  Object.assign(window, { log });
  console.log = (line) => log.lines.push(line);
  console.warn = console.error = (warning) => log.warnings.push(warning);
  addEventListener("error", ({ message }) => log.exceptions.push(message));
  addEventListener("unhandledrejection", ({ reason }) => log.exceptions.push(String(reason)));
}

/** @param {string} name */
function loggingPage(name) {
  return fs.readFileSync(pageOf(name), "utf8").replace("</head>", `<script>(${keepLog})()</script></head>`);
}

/**
 * The page's address as a file, which is how a double click opens it.
 * @param {string} name
 */
export function asFile(name) {
  return pathToFileURL(scratchFile(`${name}.html`, loggingPage(name))).href;
}

/**
 * The page's address on a new web site, whose storage is empty. Every other address there is a blank page.
 * @type {(test: Test, name: string) => Promise<string>}
 */
export async function onSite(test, name) {
  const page = loggingPage(name);
  const server = http.createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === `/${name}.html` ? page : "<title>Blank</title>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}/${name}.html`;
}

/** A browser with one tab. */
export class Browser {
  /** @param {{ program: string, capabilities: object }} kind */
  static async start({ program, capabilities }) {
    // All three take `--port` as chromedriver does.
    const service = new ServiceBuilder(String(execFileSync("which", [program])).trim()).build();
    // Selenium is given a running driver, so it never looks for one to download.
    const builder = new Builder().disableEnvironmentOverrides().usingServer(await service.start());
    const driver = await builder.withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ width: 1000, height: 800 });
    return new Browser(driver, service);
  }

  /**
   * @param {WebDriver} driver
   * @param {{ kill: () => Promise<unknown> }} service
   */
  constructor(driver, service) {
    this.driver = driver;
    this.service = service;
  }

  async close() {
    await this.driver.quit();
    await this.service.kill();
  }

  /**
   * Loads the page afresh, even if only the part after `#` is new.
   * @param {string} address
   */
  async open(address) {
    await this.leave();
    await this.driver.get(address);
  }

  /** An exception in the page that is left fails the test. */
  async leave() {
    const exceptions = await this.driver.executeScript("return window.log?.exceptions ?? []");
    await this.driver.get("about:blank");
    assert.deepEqual(exceptions, []);
  }

  /** @returns {Promise<Log>} */
  log() {
    return this.driver.executeScript("return window.log");
  }

  /** @param {number} count The lines that the page must have logged, unless it has complained. */
  async logged(count) {
    const isDone = `return log.lines.length >= ${count} || log.warnings.length + log.exceptions.length > 0`;
    await this.#waitFor(`${count} lines`, () => this.driver.executeScript(isDone));
  }

  /**
   * The first element that an XPath finds, once it is shown.
   * @param {string} path
   */
  async find(path) {
    const all = () => this.driver.findElements(By.xpath(path));
    await this.#waitFor(path, async () => (await all())[0]?.isDisplayed());
    return (await all())[0];
  }

  /** @type {(what: string, isSo: () => unknown) => Promise<void>} */
  async #waitFor(what, isSo) {
    try {
      await until(isSo);
    } catch (cause) {
      const shown = await this.driver.executeScript("return document.body.innerText");
      throw new Error(`gave up waiting for ${what}. The page says:\n${shown}`, { cause });
    }
  }

  /**
   * What each element that a selector finds says.
   * @param {string} selector
   * @returns {Promise<string[]>}
   */
  texts(selector) {
    const read = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(selector)].map((element) => element.textContent);
    return this.driver.executeScript(read, selector);
  }

  /** @param {RegExp} pattern */
  async notice(pattern) {
    await this.#waitFor(`${pattern}`, async () => (await this.texts(".notice")).some((text) => pattern.test(text)));
  }

  /** @param {string} name */
  async click(name) {
    await (await this.find(`//button[.="${name}"]`)).click();
  }

  /** @param {string} key */
  async press(key) {
    await this.driver.actions().keyDown(key).pause(40).keyUp(key).perform();
  }

  /** @type {(tweak: string, type: "range" | "number" | "text") => Promise<import("selenium-webdriver").WebElement>} */
  control(tweak, type) {
    return this.find(`//*[@id="tweaks"]/*/*[label="${tweak}"]//input[@type="${type}"]`);
  }

  /** @param {string} name */
  async tweak(name) {
    return (await this.control(name, "number")).getProperty("value");
  }

  /**
   * Drags a tweak's slider to its right end with the mouse, and gives the new value.
   * @param {string} name
   */
  async dragToEnd(name) {
    const [slider, old] = [await this.control(name, "range"), await this.tweak(name)];
    await this.driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", slider);
    const end = { origin: slider, x: Math.ceil((await slider.getRect()).width / 2) };
    await this.driver.actions().move({ origin: slider }).press().move(end).release().perform();
    await this.#waitFor(`${name} to change`, async () => (await this.tweak(name)) !== old);
    return this.tweak(name);
  }

  /** The canvas has its first picture. */
  async shown() {
    await this.find('//*[@id="canvas"][contains(@class, "shown")]');
  }

  async openPanel() {
    await this.shown();
    if (!(await this.driver.findElement(By.id("panel")).isDisplayed())) await this.press(Key.F1);
    await this.find('//*[@id="readout"][contains(., "tick") or contains(., "way to")]');
  }

  async tick() {
    return Number(/(?:^tick|way to) (\d+)/.exec((await this.texts("#readout"))[0])?.[1]);
  }

  /** @param {number} count */
  async ticksPass(count) {
    await this.openPanel();
    const goal = ((await this.tick()) || 0) + count;
    await this.#waitFor(`tick ${goal}`, async () => (await this.tick()) >= goal);
  }

  async freeze() {
    await this.press(Key.F2);
    await this.find('//button[.="Play"]');
    return this.tick();
  }

  /** @param {number} tick */
  async frozenAt(tick) {
    await this.openPanel();
    await this.#waitFor(`tick ${tick}`, async () => (await this.tick()) === tick);
    await this.find('//button[.="Play"]');
  }

  /** @type {(name: string, json: string) => Promise<void>} */
  async watched(name, json) {
    const read = (/** @type {string} */ name) =>
      [...document.querySelectorAll("#watched .name")].find((term) => term.textContent === name)?.nextElementSibling
        ?.textContent;
    await this.openPanel();
    await this.#waitFor(`${name} to be ${json}`, async () => (await this.driver.executeScript(read, name)) === json);
  }

  async copyLink() {
    await this.click("Copy link");
    return (await this.find('//*[@id="link"]')).getProperty("value");
  }

  async pixels() {
    await this.shown();
    const url = await this.driver.executeScript('return document.getElementById("canvas").toDataURL()');
    return readPng(Buffer.from(String(url).split(",")[1], "base64"));
  }
}
