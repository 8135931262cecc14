// Takes the docs' picture of the studio, for docs/pictures/remake.

import { launch } from "./rig.js";
import { ClassServer } from "./server.js";
import { StudioTab } from "./studio_tab.js";

const [browser, server] = [await launch(), await new ClassServer().start()];
const student = await server.student("Student");
await student.json("POST", "/new", { name: "paddle", after: 21 });
const page = await browser.newPage({ viewport: { width: 1366, height: 700 } });
const [name, value] = student.cookie.split("=");
await page.context().addCookies([{ name, value, url: server.address.origin }]);
await page.goto(server.address.origin);
const tab = new StudioTab(page);
await page.getByRole("combobox", { name: "Lesson" }).selectOption("lessons/07-removing.md");
await page.getByRole("button", { name: /^Step 18 .*, done$/ }).click();
await page.locator(".cm-content").press("Control+End");
await tab.typeBelow("canvas.background(NIGHT)", "canvas.fill(255, 0, 0);");
await tab.shows("#problem", "Fix it");
await tab.click("↻ Start again");
await page.waitForTimeout(1500);
await page.screenshot({ path: process.argv[2] });
await Promise.all([browser.close(), server.stop()]);
