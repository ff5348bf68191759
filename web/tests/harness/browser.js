import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after } from "node:test";
import { browser } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

after(() => browser.close());

/**
 * A page in a fresh profile. The test fails if it throws, breaks the content security policy or calls another host.
 * @param {import("node:test").TestContext} t
 * @param {{url: string}} server
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(t, { url }, options) {
  const page = await browser.newPage({ baseURL: url, reducedMotion: "reduce", ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && faults.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Resolves once the view is complete, with its charts. @type {(page: Page, address: string) => Promise<void>} */
export async function visit(page, address) {
  await page.goto(`/#${address}`);
  await settled(page);
}

/** @param {Page} page */
export async function settled(page) {
  // A new address is acted on a task later.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.locator("body:has(.view):not(:has([aria-busy], .skeleton, .plot-frame:not([hidden]) .waiting))").waitFor();
}

/** @type {(page: Page, title: string | RegExp) => Locator} */
export const card = (page, title) => page.getByRole("region", { name: title, exact: true });

/** The text of each cell of the body's rows. @param {Locator} within */
export const rowsOf = (within) =>
  within
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent?.trim())));

/** The disclosures in the open panel. @param {Page} page */
export async function evidence(page) {
  await page.getByRole("dialog").getByRole("listitem").first().waitFor();
  return page.getByRole("dialog").locator(".disclosure").allTextContents();
}

/** plotly.js takes the mouse on a layer above its marks. @param {Locator} mark */
export async function clickMark(mark) {
  await mark.hover({ force: true });
  await mark.page().locator(".hovertext").waitFor();
  await mark.click({ force: true });
}

/** @param {Locator} button */
export async function download(button) {
  const [file] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFile(await file.path());
}
