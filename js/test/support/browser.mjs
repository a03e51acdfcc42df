/** Headless Chromium, and the table's server with the installed package behind it. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { serve } from "../../../examples/browser_table/server.mjs";
import { INSTALLED } from "./installed.mjs";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error("these tests need chromium on the PATH, or CHROMIUM set to its path");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** A browser profile and a server for one test, which fails on a page's error or a request to elsewhere. */
export async function site(t, options) {
  const server = await serve({ engine: INSTALLED, ...options });
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => request.url().includes(server.url) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    server.close();
    assert.deepEqual(faults, []);
  });
  return { context, url: server.url };
}

/** One tab of the table, worked as a person would. */
export class Tab {
  static async open({ context, url }, query = "") {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("dialog", (dialog) => (tab.declines ? dialog.dismiss() : dialog.accept()));
    await tab.page.goto(url + query);
    await tab.idle();
    return tab;
  }

  idle() {
    return this.page.locator('main[aria-busy="false"]').waitFor({ state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.idle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name) {
    await this.button(name).first().click();
    await this.idle();
  }

  async viewAs(key) {
    await this.page.getByLabel("View as").selectOption(key);
    await this.idle();
  }

  /** Choose a command, and fill in its fields by key. */
  async prepare(command, fields = {}) {
    const tab = this.page.locator(`#pick-${command}`);
    await ((await tab.count()) ? tab.click() : this.page.locator("#pick-more").selectOption(command));
    for (const [key, value] of Object.entries(fields)) {
      const control = this.page.locator(`#field-${key}`);
      if (typeof value === "boolean") await control.setChecked(value);
      else if (await control.evaluate((element) => element.matches("select")))
        await control.selectOption(value);
      else await control.fill(String(value));
    }
  }

  async give(command, fields) {
    await this.prepare(command, fields);
    await this.page.locator("#go").click();
    await this.idle();
  }

  /** Type faces into the first prompt for dice, on the page or in this part of it. */
  async roll(faces, within = this.page) {
    const box = within.getByLabel("Faces, in order").first();
    await box.fill(faces);
    await box.press("Enter");
    await this.idle();
  }

  async text(selector) {
    return (await this.page.locator(selector).allInnerTexts()).join("\n");
  }

  card(name) {
    return this.page.getByRole("article", { name, exact: true }).innerText();
  }

  /** Wait until this part of the page holds this text. */
  shows(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** The text of the file that a button downloads. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFileSync(await file.path(), "utf8");
  }

  async import(text) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Import").click(),
    ]);
    await chooser.setFiles({ name: "save.json", mimeType: "application/json", buffer: Buffer.from(text) });
  }

  /** Fail if the page breaks an accessibility rule or scrolls sideways, on a phone or a desktop. */
  async inspect() {
    await this.page.evaluate(axe.source);
    for (const width of [320, 1440]) {
      await this.page.setViewportSize({ width, height: 900 });
      const { violations } = await this.page.evaluate("axe.run()");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.equal(await this.page.evaluate("document.documentElement.scrollWidth"), width);
    }
  }
}
