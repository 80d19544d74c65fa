// A person at a browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { here } from "./server.js";

export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true };
export const PASSWORD = "barley-water";

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install chromium, or set CHROMIUM to a browser's path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-lcd-text", "--disable-quic"] });
}

export class Player {
  /** Script errors, refusals by the content security policy, and requests to other sites. */
  faults = [];
  /** What the page has sent on its sockets. */
  sent = [];

  static async arrive(browser, url, device, prepare) {
    const page = await (await browser.newContext(device)).newPage();
    const player = new Player(page, url);
    if (process.env.LIVE_FILES) {
      const path = (route) => new URL(route.request().url()).pathname;
      await page.route(/\.(css|js)$/, (route) =>
        route.fulfill({ path: join(here, "../crates/gateway/web", path(route)) }),
      );
    }
    await prepare?.(page);
    await page.goto(url);
    await player.sees("name?");
    return player;
  }

  constructor(page, url) {
    this.page = page;
    this.line = page.locator("#line");
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (note) => /WebSocket connection/.test(note.text()) || this.faults.push(note.text()));
    page.on("request", (request) => request.url().startsWith(url) || this.faults.push(request.url()));
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => this.sent.push(JSON.parse(payload))));
  }

  /** Types a line, and waits for new text that holds `reply`. */
  async types(line, reply) {
    await this.mark();
    await this.line.fill(line);
    await this.line.press("Enter");
    if (reply !== undefined) await this.sees(reply);
  }

  /** Makes `sees` pass over what the log has now. */
  mark() {
    return this.page.evaluate(() => {
      window.mark = document.querySelector("#log").lastElementChild;
    });
  }

  async sees(text) {
    const isThere = (text) => {
      let entry = document.querySelector("#log").lastElementChild;
      for (; entry && entry !== window.mark; entry = entry.previousElementSibling) {
        if (!entry.matches(".echo") && entry.textContent.includes(text)) return true;
      }
    };
    await this.page.waitForFunction(isThere, text, { polling: 20 }).catch(async () => {
      throw new Error(`"${text}" did not come. The log ends:\n${(await this.log()).slice(-1500)}`);
    });
  }

  /** Waits for an element that holds some text. */
  shows(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  log() {
    return this.page.locator("#log").innerText();
  }

  /** Makes a character, taking the first of the choices wherever none of `wishes` is among them. */
  async create(name, wishes = ["warrior"]) {
    await this.types(name, "new character?");
    await this.types("yes", "password");
    await this.types(PASSWORD, "Repeat");
    await this.types(PASSWORD, "?");
    while (!(await this.page.locator("body.playing").count())) {
      const choices = await this.page.locator("#choices button").allTextContents();
      const choice = choices.find((it) => [...wishes, "no"].includes(it)) ?? choices[0];
      await this.mark();
      await this.page.locator("#choices").getByRole("button", { name: choice, exact: true }).click();
      await this.sees("");
    }
  }

  /** Shows a panel, on a screen that has room for only one. */
  async opens(panel) {
    const tab = this.page.locator("#tabs [aria-expanded=false]:visible", { hasText: panel });
    if (await tab.count()) await tab.click();
  }

  async violations() {
    await this.page.evaluate(`window.axe || (() => { ${axe.source} })()`);
    const { violations } = await this.page.evaluate(() => axe.run({ preload: false, resultTypes: ["violations"] }));
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }
}
