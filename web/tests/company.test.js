import assert from "node:assert/strict";
import { test } from "node:test";
import { card, clickMark, download, evidence, newPage, rowsOf, settled, visit } from "./harness/browser.js";
import { climate, PLAIN, SAFETY, WATER } from "./harness/filings.js";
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

test("a bar opens its sentences in context, with their filing on EDGAR, at an address of their own", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/aldr");
  // The first series is the environment's, and its second bar is 2024.
  await clickMark(card(page, "Disclosures by year").locator(".bars .point").nth(1));
  assert.deepEqual(await evidence(page), [climate(40), WATER]);

  await page.reload();
  assert.deepEqual(await evidence(page), [climate(40), WATER]);
  const first = page.getByRole("dialog").getByRole("listitem").first();
  assert.equal(await first.locator("blockquote").textContent(), [PLAIN, climate(40), WATER].join(" "));
  assert.match(
    String(await first.getByRole("link", { name: "EDGAR" }).getAttribute("href")),
    /^https:\/\/www\.sec\.gov\//,
  );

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
    ["2023", "1", "1"],
    ["2024", "2", "1"],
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

  const [header, ...rows] = String(await download(trend.getByRole("button", { name: "CSV" })))
    .trim()
    .split("\n");
  const column = header.split(",").indexOf("disclosures");
  assert.deepEqual(
    rows.map((row) => row.split(",")[column]),
    ["1", "1"],
  );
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
});

test("where there is nothing to show, the page says why", async (t) => {
  const page = await newPage(t, server);
  for (const [address, title] of [
    ["/companies/FIRB/peers", "Too few filings to compare"],
    ["/companies/FIRB/changes", "Too few filings to compare"],
    ["/companies/DOGW", "No disclosures"],
    ["/companies/ALDR?to=1999", "No filing passes these filters"],
    ["/companies/ALDR?method=paper", "Not scored yet"],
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
