import assert from "node:assert/strict";
import { test } from "node:test";
import { card, clickMark, columnOf, download, evidence, newPage, rowsOf, settled, visit } from "./harness/browser.js";
import { climate, filing, PLAIN, SAFETY, WATER } from "./harness/filings.js";
import { server } from "./harness/stocked.js";

test("the keyboard alone leads from a name to the sentences behind a count, and back", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/");
  await page.keyboard.press("/");
  await page.keyboard.type("glass");
  await page.getByRole("option", { name: "Birch Glass" }).waitFor();
  for (const key of ["ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("heading", { name: "Alder Glass" }).waitFor();

  const climateIn = (/** @type {number} */ year) => page.getByTitle(`${year}, goal 13`);
  await climateIn(2023).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.deepEqual(await evidence(page), [climate(40)]);
  await page.keyboard.press("Escape");
  await page.waitForURL(/companies\/1$/);
  assert(await climateIn(2024).evaluate((link) => link === document.activeElement));
});

test("a bar opens its sentences in context, at an address of their own", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/aldr");
  // The first series is the environment's, and its second bar is 2024.
  await clickMark(card(page, "Disclosures by year").locator(".bars .point").nth(1));
  assert.deepEqual(await evidence(page), [climate(40), WATER]);

  await page.reload();
  assert.deepEqual(await evidence(page), [climate(40), WATER]);
  const first = page.getByRole("dialog").getByRole("listitem").first();
  assert.equal(await first.locator("blockquote").textContent(), [PLAIN, climate(40), WATER].join(" "));

  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("link", { name: "Kind", exact: true }).click();
  await page.waitForURL(/companies\/aldr\?by=kind$/);
});

test("a mark of the sentence map opens its one sentence", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/BRCH?pillar=environment");
  await clickMark(card(page, "Sentence map").locator(".scatterlayer .point"));
  assert.deepEqual(await evidence(page), [climate(50)]);
});

test("a filter goes into the address, keeps the focus, and holds across tabs and downloads", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/ALDR");
  const trend = card(page, "Disclosures by year");
  await trend.getByRole("button", { name: "Table" }).click();
  assert.deepEqual(await rowsOf(trend), [
    ["2023", "1", "1", "2"],
    ["2024", "2", "1", "3"],
  ]);

  await page.getByLabel("Pillar", { exact: true }).focus();
  await page.keyboard.press("s");
  await page.waitForURL(/pillar=social$/);
  await settled(page);
  assert.equal(await page.evaluate(() => document.activeElement?.id), "choose-pillar");
  assert.deepEqual(await rowsOf(trend), [
    ["2023", "1"],
    ["2024", "1"],
  ]);

  assert.deepEqual(columnOf(await download(trend.getByRole("button", { name: "CSV" })), "disclosures"), ["1", "1"]);
  assert.equal(String((await download(trend.getByRole("button", { name: "PNG" }))).subarray(1, 4)), "PNG");

  await page.getByRole("link", { name: "Filings", exact: true }).click();
  await card(page, "Stored filings").getByRole("link", { name: "1", exact: true }).first().click();
  assert.deepEqual(await evidence(page), [SAFETY]);
});

test("changes show what was added, and the words that differ", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/ALDR");
  await card(page, "What changed").getByRole("link", { name: "Reworded 1" }).click();
  assert.match(await page.locator("del").innerText(), /50/);
  assert.match(await page.locator("ins").innerText(), /40/);

  await page.getByRole("link", { name: "Added 1" }).click();
  await settled(page);
  assert.deepEqual(await page.locator("blockquote").allTextContents(), [WATER]);
});

test("a lowered target shows as weakened, with each year's sentence", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/ALDR/targets?status=weakened");
  await page.getByRole("heading", { name: "Emissions: 40% by 2030" }).waitFor();
  await page.getByText("Figure: 50% → 40% (weaker)").waitFor();
  await page.getByRole("button", { name: "2023 Stated" }).click();
  assert.equal(await page.locator("blockquote").textContent(), climate(50));

  const targetsInFile = async () => columnOf(await download(page.getByRole("button", { name: "CSV" })), "year");
  assert.deepEqual(await targetsInFile(), ["2023", "2024"]);
  await visit(page, "/companies/ALDR/targets?status=silent");
  assert.deepEqual(await targetsInFile(), []);
});

test("a company that says more than all of its peers is at the 100th percentile", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/ALDR/peers?measure=disclosures");
  // The other glass makers have 0, 1, 1 and 2 disclosures.
  assert.deepEqual((await rowsOf(card(page, "Position in 2024")))[0], [
    "All disclosures",
    "3",
    "1.0",
    "0.8 to 1.3",
    "100",
  ]);
  const group = card(page, "Peer group in 2024");
  assert.match(await group.innerText(), /Glass.*\(SIC 3221\): 4 other companies/);
  assert.deepEqual(
    (await rowsOf(group)).map((row) => row[1]),
    ["3", "2", "1", "1", "0"],
  );

  await visit(page, "/companies/DOGW/peers?measure=disclosures");
  assert.equal((await rowsOf(card(page, "Position in 2024")))[0].at(-1), "0");
});

test("where there is nothing to show, the page says why", async (t) => {
  const page = await newPage(t, server);
  for (const [address, title] of [
    ["/companies/FIRB/peers", "Too few filings to compare"],
    ["/companies/FIRB/changes", "Too few filings to compare"],
    ["/companies/DOGW", "No disclosures"],
    ["/companies/ALDR?to=1999", "No filing passes these filters"],
    ["/companies/ALDR?document=report", "No sustainability reports"],
    ["/market?balanced=true&industry=FIR&to=2023", "No company filed in every year"],
    ["/companies/ALDR?goal=99", "The server cannot answer that"],
    ["/companies/NONE%", "This company is not here yet"],
    ["/constructor", "There is no such page"],
  ]) {
    await visit(page, address);
    assert.deepEqual(await page.locator(".state h2").allTextContents(), [title], address);
  }
});

test("a lost connection is reported, and a second try recovers", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/");
  await page.context().setOffline(true);
  await visit(page, "/companies/ALDR");
  assert.match(await page.getByRole("alert").innerText(), /server does not answer/);
  await page.context().setOffline(false);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("heading", { name: "Alder Glass" }).waitFor();
});

test("numbers and tables do not wait for the chart library", async (t) => {
  const page = await newPage(t, server);
  await page.route("**/plotly.js", () => {});
  await page.goto("/#/companies/ALDR", { waitUntil: "commit" });
  await page.getByRole("link", { name: "Disclosures in 2024 3" }).waitFor();
  await card(page, "What changed").getByRole("link", { name: "Added 1" }).waitFor();
});

test("a year's total opens the sentences of all its parts", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/ALDR");
  await clickMark(card(page, "Disclosures by year").locator(".textpoint").last());
  assert.deepEqual(await evidence(page), [climate(40), WATER, SAFETY]);
});

test("with no accession number, a quotation leads to its place in the stored document and not to EDGAR", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/search?match=words&q=fresh+water");
  assert.equal(await page.getByRole("link", { name: "EDGAR" }).count(), 0);
  await page.getByText("10-K · Item 1 · Business").waitFor();
  await page.getByRole("link", { name: "Document" }).click();
  assert.equal(await page.locator("#sought:focus .disclosure").textContent(), WATER);
  assert.equal(
    String(await download(page.getByRole("button", { name: "Original" }))),
    filing(2024, [PLAIN, climate(40), WATER, SAFETY]),
  );
});

test("filings that two versions of the reader read are not compared, and the page says why", async (t) => {
  const page = await newPage(t, server);
  // This program has one reader only, so the answer for a first filing is given that cause.
  await page.route(/\/changes\?/, async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), readers_differ: true } }),
  );
  await visit(page, "/companies/ALDR/changes?year=2023");
  assert.deepEqual(await page.locator(".state h2").allTextContents(), ["Not comparable yet"]);
  await page.locator(".state").getByRole("button", { name: "Fetch from EDGAR" }).waitFor();
});
