import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { card, choose, columnOf, download, drop, newPage, settled, visit } from "./harness/browser.js";
import { climate, emitted, filing, PLAIN, REPORT, WATER } from "./harness/filings.js";
import { pdf } from "./harness/pdf.js";
import { serve } from "./harness/server.js";

// Small checkpoints stand in for the published method's.
const server = await serve({
  args: [
    "--paper-base",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "--paper-encoder",
    "sentence-transformers/all-MiniLM-L6-v2",
  ],
});
after(server.stop);

test("pasted text keeps its lines, and its disclosure is highlighted with class, goal and kind", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  // The emoji is two units to JavaScript and one character to the API.
  const before = `🌍 Overview\n\n${PLAIN} `;
  await page.getByLabel("Text to classify").fill(before + climate());
  await page.getByRole("button", { name: "Classify" }).click();
  assert.equal(await page.locator(".disclosure").textContent(), climate());
  assert(String(await page.locator(".document").textContent()).startsWith(before + climate()));
  assert.match(String(await page.locator(".verdict").textContent()), /^Class EGGoal 13.*Target · [01]\.\d\d$/);
  assert(String(await download(page.getByRole("button", { name: "CSV", exact: true }))).includes(climate()));
  await assertAccessible(page);
});

test("a dropped filing is scored by one method, or by both side by side", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify?show=disclosures");
  await drop(page.getByText("Drop a file"), "report.htm", filing(2024, [PLAIN, climate(), WATER]));
  await page.getByRole("heading", { name: "Item 1 · Business" }).waitFor();
  assert.deepEqual(await page.locator(".disclosure").allTextContents(), [climate(), WATER]);

  await page.getByRole("link", { name: "Side by side" }).click();
  await page.getByRole("link", { name: "All sentences" }).and(page.locator("[href*=both]")).click();
  await settled(page);
  const plain = page.getByRole("listitem").filter({ hasText: PLAIN });
  assert.match(await plain.innerText(), /Standard\s+No disclosure\s+Paper\s+Dropped: /);
  await assertAccessible(page);
});

test("a result never stands under another text than its own", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  await page.getByLabel("Text to classify").fill(climate());
  await page.getByRole("button", { name: "Classify" }).click();
  await page.locator(".document").waitFor();
  await page.getByLabel("Text to classify").fill(WATER);
  assert.equal(await page.locator(".document").count(), 0);
  await page.getByRole("link", { name: "Paper", exact: true }).click();
  assert(String(await page.locator(".document").textContent()).startsWith(WATER));
});

test("a PDF's sentences stand under their pages, and a page that could not be read is named", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  await choose(page.getByLabel("Drop a file"), { "gum.pdf": REPORT });
  await page.getByText("picture with no text: page 3.").waitFor();
  assert.match(await page.locator(".document").innerText(), /Page 2\s+Gum Paper's customers/);
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    page.locator(".document").getByRole("button", { name: "Page 2" }).click(),
  ]);
  await tab.waitForURL(/^blob:.*#page=2$/);
  assert.equal(await tab.evaluate(() => document.contentType), "application/pdf");
  await tab.close();
});

test("a PDF's targets and figures each come with their sentence and page", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  const figure = emitted(2024, "410,000");
  await choose(page.getByLabel("Drop a file"), { "gum.pdf": pdf([[PLAIN, climate()], [figure]]) });
  const found = (/** @type {string} */ title) => card(page, title).getByRole("listitem").innerText();
  assert.match(await found("Targets"), /emissions: 50% by 2030\s+Page 1\s+We have committed/i);
  assert.match(await found("Figures"), /^Scope 1 emissions: 410,000 tCO₂e\s+2024\s+Page 2\s+Our Scope 1/);
});

test("a table is scored row by row in the column that is named, and keeps its own columns", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  await drop(
    page.getByText("Drop a file"),
    "survey.csv",
    `id,remark,reply\n7,${PLAIN},${WATER}\n8,${climate()},${PLAIN}\n`,
  );
  await page.getByLabel("The column of texts").fill("remark");
  await page.keyboard.press("Enter");
  const result = card(page, "survey.csv");
  assert.match(await result.innerText(), /id: 7.*No disclosure.*id: 8.*Goal\s+13/s);
  await assertAccessible(page);

  await result.getByLabel("Text column").selectOption("reply");
  await result.getByText(`remark: ${PLAIN}`).waitFor();
  const file = await download(result.getByRole("button", { name: "CSV" }));
  assert.deepEqual(
    [columnOf(file, "id"), columnOf(file, "disclosure")],
    [
      ["7", "8"],
      ["true", "false"],
    ],
  );
});

test("a file that cannot be read gets the server's reason, and no offer to try again", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  await choose(page.getByLabel("Drop a file"), { "report.pdf": "%PDF-1.7\n\0\0" });
  assert.match(await page.getByRole("alert").innerText(), /^This cannot be read.*PDF/s);
  assert.equal(await page.getByRole("button", { name: "Try again" }).count(), 0);
});

test("a company that the other method has not scored is scored from its page, which then has no kinds", async (t) => {
  await server.ask("/filings?cik=7", { method: "POST", body: filing(2024, [PLAIN, climate(), WATER]) });
  const page = await newPage(t, server);
  await visit(page, "/companies/7?method=paper");
  await page.getByRole("button", { name: "Score this company" }).click();
  await page.waitForURL(/jobs$/);
  await server.jobsEnded();
  await page.goBack();
  await page.getByText("Disclosures in 2024").first().waitFor();
  await page.getByText("How the method paper departs from the article").waitFor();
  await card(page, "Themes").getByText("does not tell themes").waitFor();
  await card(page, "Targets").getByRole("link", { name: "50% by 2030" }).waitFor();
  for (const address of [
    "/companies/7",
    "/companies/7/targets",
    "/companies/7/brief",
    "/market/targets?status=all",
    "/search?q=emissions",
    "/market",
    "/market/screener",
    "/compare?companies=7",
  ]) {
    await visit(page, `${address}${address.includes("?") ? "&" : "?"}method=paper`);
    assert.equal(await page.getByText(/^(Kind|Theme|Substance|Not scored yet)$/).count(), 0, address);
    assert.equal(await page.getByRole("alert").count(), 0, address);
  }
});
