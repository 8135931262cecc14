// The studio in a tab of Chromium.

import { open, until } from "./rig.js";

export class StudioTab {
  /** @type {(test: import("node:test").TestContext, browser: import("./rig.js").Browser, address: string) => Promise<StudioTab>} */
  static async open(test, browser, address) {
    const { page } = await open(test, browser, address, { offline: false, viewport: { width: 1366, height: 700 } });
    return new StudioTab(page);
  }

  /** @type {(test: import("node:test").TestContext, browser: import("./rig.js").Browser, student: import("./server.js").Client, hash: string) => Promise<StudioTab>} */
  static async openAs(test, browser, student, hash) {
    const tab = await StudioTab.open(test, browser, "about:blank");
    const [name, value] = student.cookie.split("=");
    await tab.page.context().addCookies([{ name, value, url: student.address.origin }]);
    await tab.page.goto(`${student.address.origin}/${hash}`);
    return tab;
  }

  /** @param {import("./rig.js").Page} page */
  constructor(page) {
    this.page = page;
    this.game = page.frameLocator("#frame iframe");
  }

  /** @param {string} name */
  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @type {(selector: string, text: string | RegExp) => Promise<void>} */
  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** @param {string} text */
  hasCode(text) {
    return this.shows(".cm-content", text);
  }

  /** @type {(line: string, text: string) => Promise<void>} Types a new line below the first that has these words. */
  async typeBelow(line, text) {
    await this.page.locator(".cm-line", { hasText: line }).first().click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.insertText(text);
  }

  /** @type {(spelling: string, pixels: number) => Promise<void>} The button stays down. */
  async dragNumber(spelling, pixels) {
    const number = this.page.locator(".draggable").getByText(spelling, { exact: true }).first();
    const { x = 0, y = 0 } = (await number.boundingBox()) ?? {};
    await this.page.mouse.move(x + 4, y + 8);
    await this.page.mouse.down();
    await this.page.mouse.move(x + 4 + pixels, y + 8, { steps: 5 });
  }

  saved() {
    return this.shows("#saved", /^Saved$/);
  }

  /**
   * Null if the game's frame was replaced meanwhile, as it is for each other sketch.
   * @type {<T>(selector: string, read: (element: any) => T) => Promise<T | null>}
   */
  async inGame(selector, read) {
    try {
      return await this.game.locator(selector).evaluate(read);
    } catch (error) {
      if (/Frame was detached|context was destroyed/.test(String(error))) return null;
      throw error;
    }
  }

  /** @param {number[]} colour Red, green and blue, at the game's top left corner. */
  async cornerIs(colour) {
    const read = (/** @type {HTMLCanvasElement} */ canvas) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(canvas, 0, 0);
      return String(context?.getImageData(0, 0, 1, 1).data.slice(0, 3));
    };
    await until(async () => (await this.inGame("#canvas.shown", read)) === String(colour));
  }

  /** @param {() => Promise<unknown>} cause */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return download.path();
  }
}
