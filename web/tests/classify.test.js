import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { download, newPage, settled, visit } from "./harness/browser.js";
import { climate, filing, PLAIN, WATER } from "./harness/filings.js";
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
  assert(String(await download(page.getByRole("button", { name: "CSV" }))).includes(climate()));
  await assertAccessible(page);
});

test("a dropped filing is scored by one method, or by both side by side", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify?show=disclosures");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "report.htm"));
      return transfer;
    },
    filing(2024, [PLAIN, climate(), WATER]),
  );
  await page.getByText("Drop a filing").dispatchEvent("drop", { dataTransfer });
  await page.getByRole("heading", { name: "Item 1 · Business" }).waitFor();
  assert.deepEqual(await page.locator(".disclosure").allTextContents(), [climate(), WATER]);

  await page.getByRole("link", { name: "Side by side" }).click();
  await page.getByRole("link", { name: "All sentences" }).and(page.locator("[href*=both]")).click();
  await settled(page);
  const plain = page.getByRole("listitem").filter({ hasText: PLAIN });
  assert.match(await plain.innerText(), /Standard\s+No disclosure\s+Paper\s+Dropped: /);
  await assertAccessible(page);
});

test("a file that cannot be read gets the server's reason", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/classify");
  const file = { name: "report.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.7\n\0\0") };
  await page.getByLabel("Drop a filing").setInputFiles(file);
  assert.match(await page.getByRole("alert").innerText(), /PDF/);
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
  assert.equal(await page.getByText(/^(Kind|Substance)$/).count(), 0);
});
