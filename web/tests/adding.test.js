// Adding files, with the ways forward from each refusal, and correcting and removing what is stored.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import {
  addition,
  card,
  choose,
  download,
  drop,
  evidence,
  holdBack,
  newPage,
  rowsOf,
  settled,
  visit,
} from "./harness/browser.js";
import { climate, filing, PLAIN, REPORT, SAFETY, WATER } from "./harness/filings.js";
import { pdf } from "./harness/pdf.js";
import { server } from "./harness/stocked.js";

/** @typedef {import("./harness/browser.js").Locator} Locator */

const zone = (/** @type {import("./harness/browser.js").Page} */ page) => page.getByLabel("Drop files");
/** @type {(within: Locator, label: string) => Locator} */
const field = (within, label) => within.getByLabel(label, { exact: true });
/** @type {(within: Locator, name: string) => Promise<void>} */
const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const stored = (/** @type {Locator} */ row) => row.getByText("Stored", { exact: true }).waitFor();

/** @type {(row: Locator, name: string) => Promise<void>} */
async function storeUnder(row, name) {
  await row.getByRole("combobox", { name: "Pick a stored company" }).fill(name);
  await row.getByRole("option", { name }).click();
  await press(row, "Store");
}

test("a batch goes on past a bad file and while other views are shown, and each file keeps its outcome", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/jobs");
  const release = await holdBack(page, /\/filings\?/);
  const whole = `<SEC-DOCUMENT>\n<SEC-HEADER>\nCONFORMED SUBMISSION TYPE: 10-K\nCONFORMED PERIOD OF REPORT: 20221231\nFILER:\nCOMPANY CONFORMED NAME: Hazel Glass\nCENTRAL INDEX KEY: 0000000008\n</SEC-HEADER>\n<DOCUMENT>\n<TYPE>10-K\n<TEXT>\n${filing(2022, [WATER])}\n</TEXT>\n</DOCUMENT>\n</SEC-DOCUMENT>`;
  await choose(zone(page), {
    "scan.pdf": pdf([[]]),
    "old.htm": filing(2022, [PLAIN, WATER]),
    "rows.csv": `text\n${WATER}`,
    "whole.txt": whole,
  });
  await page.getByRole("link", { name: "Market", exact: true }).click();
  await settled(page);
  release();
  await page.getByRole("link", { name: "Jobs 3" }).click();
  await addition(page, "whole.txt").getByRole("link", { name: "Hazel Glass" }).waitFor();
  assert.match(await addition(page, "scan.pdf").innerText(), /Not added.*scan/s);

  const old = addition(page, "old.htm");
  await field(old, "Company").fill("Cedar");
  await field(old, "Filed").fill("2023-02-15");
  assert.doesNotMatch(await old.innerText(), /cik=/);
  await press(old, "Store");
  await field(old, "CIK").and(page.locator(":focus:invalid")).fill("three");
  await press(old, "Store");
  await old.getByText(/three.*CIK/).waitFor();
  await assertAccessible(page);
  await visit(page, "/market");
  await visit(page, "/jobs");
  await storeUnder(old, "Cedar Glass");
  await old.getByRole("link", { name: "10-K, 2022" }).click();
  await page.getByText("Filed Feb 15, 2023").waitFor();

  await page.goBack();
  await press(addition(page, "rows.csv"), "Classify it");
  await card(page, "rows.csv").getByText(WATER).waitFor();
});

test("a different text takes a stored filing's place only on purpose, or is stored beside it as a report", async (t) => {
  const page = await newPage(t, server);
  const counts = async () =>
    (await server.ask("/companies/FIRB/trend")).years.map((/** @type {any} */ year) => year.disclosures);
  await visit(page, "/jobs");
  await choose(zone(page), {
    "a.htm": filing(2024, [WATER, climate()]),
    "b.htm": filing(2024, [climate(), WATER, SAFETY, "Sales rose in the west."]),
  });
  const [a, b] = [addition(page, "a.htm"), addition(page, "b.htm")];
  await storeUnder(a, "Fir Bank");
  await press(a, "Store as a report");
  await field(a, "Year that it covers").fill("2024");
  await press(a, "Store");
  await stored(a);

  await storeUnder(b, "Fir Bank");
  await press(b, "Replace the stored one");
  await assertAccessible(page);
  await press(page.getByRole("dialog"), "Cancel");
  assert.deepEqual(await counts(), [1]);
  await press(b, "Replace the stored one");
  await press(page.getByRole("dialog"), "Replace");
  await stored(b);
  await server.jobsEnded();

  await visit(page, "/companies/FIRB");
  const both = card(page, "Reports beside annual reports");
  assert.deepEqual(
    (await rowsOf(both)).map((row) => [row[0], row[2], row[5]]),
    [["2024", "3", "2"]],
  );
  await both.getByRole("link", { name: "2", exact: true }).click();
  assert.deepEqual(await evidence(page), [WATER, climate()]);
});

test("a PDF is stored once its proposed company and year are confirmed, and its sentences lead to their page", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/jobs");
  await drop(page.getByText("Drop files"), "gum.pdf", REPORT);
  const row = addition(page, "gum.pdf");
  assert.equal(await field(row, "Company").inputValue(), "Gum Paper");
  assert.equal(await field(row, "Year that it covers").inputValue(), "2024");
  assert.deepEqual((await server.ask("/companies?q=gum")).items, []);
  await press(row, "Store");
  await row.getByText("picture with no text: page 3.").waitFor();
  await server.jobsEnded();

  // It has no CIK and no annual report.
  await page.getByRole("combobox", { name: "Find a company" }).fill("gum");
  await page.keyboard.press("Enter");
  await page.waitForURL(/companies\/co-gum-paper\?document=report$/);
  await page.getByRole("link", { name: "Disclosures in 2024" }).click();
  assert.deepEqual((await evidence(page)).slice(-2), [climate(), WATER]);
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("button", { name: "Page 2" }).last().click(),
  ]);
  await tab.waitForURL(/^blob:.*#page=2$/);
  assert.equal(await tab.evaluate(() => document.contentType), "application/pdf");
  await tab.close();

  await page.getByRole("link", { name: "Document" }).last().click();
  await page.getByText("picture with no text: page 3.").waitFor();
  assert.deepEqual(await download(page.getByRole("button", { name: "Original" })), REPORT);
  await assertAccessible(page);
});

test("a report with many unread pages says so where it is counted, compared or left out", async (t) => {
  const files = { 2023: pdf([[climate(), WATER]]), 2024: pdf([[WATER], [], [], []]) };
  for (const [year, body] of Object.entries(files)) {
    await server.ask(`/filings?document=report&company=Teak&year=${year}`, { method: "POST", body });
  }
  await server.jobsEnded();
  const page = await newPage(t, server);
  for (const [tab, words] of [
    ["", "† The filing has many pages that could not be read"],
    ["/targets", "The filings for 2024 are left out, as many of their pages could not be read."],
    ["/changes", "No comparison"],
  ]) {
    await visit(page, `/companies/co-teak${tab}?document=report`);
    await page.getByText(words).first().waitFor();
  }
});

test("a stored filing is corrected, unless that contradicts another, and is removed", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/BRCH/filings");
  await page.getByRole("link", { name: "10-K" }).last().click();
  const [main, dialog] = [page.locator("main"), page.getByRole("dialog")];
  await press(main, "Correct");
  await field(dialog, "Period end").fill("2024-12-31");
  await press(dialog, "Save");
  assert.match(await dialog.getByRole("alert").innerText(), /contradicts/);
  await assertAccessible(page);

  await field(dialog, "Period end").fill("2021-12-31");
  await field(dialog, "Accession number").fill("0000000002-22-000001");
  await press(dialog, "Save");
  await page.getByRole("heading", { name: "10-K, 2021" }).waitFor();
  assert.match(
    String(await page.getByRole("link", { name: "EDGAR" }).getAttribute("href")),
    /^https:\/\/www\.sec\.gov\/.*0000000002-22-000001/,
  );

  await press(main, "Remove");
  await press(dialog, "Remove");
  await card(page, "Stored filings").waitFor();
  assert.deepEqual(
    (await rowsOf(main)).map((row) => row[0]),
    ["2024"],
  );
});

test("a 20-F is counted as an annual report, and its sentences have its own Items and the common sections", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/jobs");
  const text = filing(2023, [PLAIN, WATER])
    .replace("10-K", "20-F")
    .replace("Item 1. Business", "Item 4. Information on the Company");
  await drop(page.getByText("Drop files"), "foreign.htm", text);
  await storeUnder(addition(page, "foreign.htm"), "Dogwood Glass");
  await addition(page, "foreign.htm").getByRole("link", { name: "20-F, 2023" }).waitFor();
  await server.jobsEnded();
  await visit(page, "/companies/DOGW?section=business&year=2023");
  await page.getByRole("link", { name: "Disclosures in 2023 1" }).click();
  await page.getByText("20-F · Item 4 · Business").waitFor();
});

test("another edition of a stored report can be kept beside it, and is then not counted", async (t) => {
  const sentences = Array.from(
    { length: 30 },
    (_, at) => `We cut the greenhouse gas emissions of kiln ${at} by a tenth.`,
  );
  await server.ask("/filings?document=report&company=CEDR&year=2024", { method: "POST", body: sentences.join("\n\n") });
  const page = await newPage(t, server);
  await visit(page, "/jobs");
  await choose(zone(page), { "second.txt": [...sentences, WATER].join("\n\n") });
  const row = addition(page, "second.txt");
  await field(row, "Year that it covers").fill("2024");
  await storeUnder(row, "Cedar Glass");
  await press(row, "Keep both, and leave this uncounted");
  await stored(row);
  await server.jobsEnded();
  await visit(page, "/companies/CEDR/filings");
  await page.getByRole("row", { name: "second.txt Other document Not counted" }).waitFor();
});
