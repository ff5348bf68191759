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

/** As from the desktop. @type {(zone: Locator, name: string, content: string | Buffer) => Promise<void>} */
export async function drop(zone, name, content) {
  const dataTransfer = await zone.page().evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await zone.dispatchEvent("drop", { dataTransfer });
}

/** As from the browser's own dialog. @type {(zone: Locator, files: Record<string, string | Buffer>) => Promise<void>} */
export const choose = (zone, files) =>
  zone.setInputFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );

/** The row of a file or ticker that was added. @type {(page: Page, name: string) => Locator} */
export const addition = (page, name) =>
  card(page, "Your additions")
    .getByRole("listitem")
    .filter({ has: page.getByRole("heading", { name, exact: true }) });

/** Holds back the answers to such requests, until the result is called. @type {(page: Page, address: RegExp) => Promise<() => void>} */
export async function holdBack(page, address) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(null);
  });
  await page.route(address, (route) => released.then(() => route.fallback()));
  return release;
}

/** The values in one column of a file that has no quoted cell before it. @type {(file: Buffer, name: string) => string[]} */
export function columnOf(file, name) {
  const [header, ...rows] = String(file)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => row[header.indexOf(name)]);
}

/** The text of each cell of a chart's table. @param {Locator} figure */
export async function numbersOf(figure) {
  await figure.getByRole("button", { name: "Table" }).click();
  return rowsOf(figure);
}
