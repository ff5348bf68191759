import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { newPage, settled, visit } from "./harness/browser.js";
import { server } from "./harness/stocked.js";

const VIEWS = [
  ...["", "/peers?by=goal", "/changes", "/targets", "/filings", "?evidence=year%3D2024"].map(
    (tab) => `/companies/1${tab}`,
  ),
  ...["", "/industries", "/size?share=0.25", "/correlation", "/screener", "/targets", "/changes?status=all"].map(
    (tab) => `/market${tab}`,
  ),
  ...[
    "/companies/5",
    "/compare?companies=1,2,5",
    "/search?q=emissions",
    "/classify",
    "/jobs",
    "/filings/2",
    "/api",
    "/market?goal=99",
    "/",
  ],
];

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1280],
  ["dark", 360],
])) {
  test(`every view is accessible and fits, in ${colorScheme} at ${width} pixels`, async (t) => {
    const page = await newPage(t, server, { colorScheme, viewport: { width, height: 800 } });
    for (const address of VIEWS) {
      await visit(page, address);
      await assertAccessible(page);
    }
    await page.getByRole("combobox").fill("glass");
    await page.getByRole("option").first().waitFor();
    await assertAccessible(page);
  });
}

test("a chosen theme reaches the charts, and outlasts a reload", async (t) => {
  const page = await newPage(t, server, { colorScheme: "light" });
  const paper = async () => {
    await settled(page);
    return page
      .locator(".main-svg")
      .first()
      .evaluate((chart) => getComputedStyle(chart).backgroundColor);
  };
  await visit(page, "/companies/1");
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  assert.equal(await paper(), "rgb(23, 28, 30)");
  await page.reload();
  assert.equal(await paper(), "rgb(23, 28, 30)");
});
