// Nothing that the user types or clicks is lost, however slowly the next view comes.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  card,
  clickMark,
  columnOf,
  download,
  evidence,
  holdBack,
  newPage,
  rowsOf,
  settled,
  visit,
} from "./harness/browser.js";
import { climate, filing, PLAIN, WATER } from "./harness/filings.js";
import { server } from "./harness/stocked.js";

test("a year that is typed without Enter holds for the tab, heading, download or bar that is clicked next", async (t) => {
  const page = await newPage(t, server);
  const type = async (/** @type {string} */ label) => page.getByLabel(label, { exact: true }).pressSequentially("2023");
  await visit(page, "/market");
  await type("To");
  await page.getByRole("link", { name: "Screener" }).click();
  await page.waitForURL(/screener\?to=2023$/);

  await visit(page, "/market/screener");
  await type("Year");
  await page.getByRole("link", { name: "Per 1,000" }).click();
  await page.waitForURL(/screener\?year=2023&sort=per_1000_sentences$/);

  await visit(page, "/market/screener");
  await type("Year");
  const file = await download(card(page, /companies in/).getByRole("button", { name: "CSV" }));
  assert.deepEqual(columnOf(file, "year"), ["2023", "2023", "2023"]);
  assert.equal((await rowsOf(page.locator("main"))).length, 3);

  await visit(page, "/companies/ALDR");
  await type("From");
  await clickMark(card(page, "Disclosures by year").locator(".bars .point").nth(1));
  assert.deepEqual(await evidence(page), [climate(40), WATER]);
  assert.match(page.url(), /ALDR\?from=2023&evidence=/);
});

test("a date that is typed again is applied only when it is whole", async (t) => {
  const page = await newPage(t, server, { locale: "en-US" });
  await visit(page, "/market?as_of=2022-09-30");
  const steps = await page.evaluate(() => history.length);
  await page.getByLabel("Filed by").focus();
  await page.keyboard.type("12312024");
  await page.keyboard.press("Enter");
  await page.waitForURL(/as_of=2024-12-31$/);
  assert.equal(await page.evaluate(() => history.length), steps + 1);
});

test("choosing a filter keeps the words in the search box, and typing goes on through a redraw", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/search?match=words");
  await page.getByRole("searchbox").fill("fresh");
  const release = await holdBack(page, /\/search\?/);
  await page.getByLabel("Pillar", { exact: true }).focus();
  await page.keyboard.press("e");
  await page.waitForURL(/q=fresh&pillar=environment$/);
  await page.getByRole("searchbox").press("End");
  await page.keyboard.type(" wa");
  release();
  await page.locator("mark").waitFor();
  await page.keyboard.type("ter");
  assert.equal(await page.getByRole("searchbox").inputValue(), "fresh water");
});

test("quick edits of a comparison all count", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/compare?companies=1,2,3");
  const release = await holdBack(page, /\/compare\?/);
  await page.getByRole("link", { name: "Remove Alder Glass" }).click();
  await page.getByRole("link", { name: "Remove Birch Glass" }).click();
  await page.getByRole("combobox", { name: "Add a company" }).focus();
  await page.keyboard.type("dogwood\nfir\n");
  await page.waitForURL(/companies=2,3,4,6$/);
  release();
  await page.waitForURL(/companies=3,4,6$/);
});

test("the box that caused an error stays, and the error is in plain words", async (t) => {
  const page = await newPage(t, server);
  for (const [address, label, value] of [
    ["/market/screener?from=2024&year=2023", "Year", "2023"],
    ["/market/screener?year=1999", "Year", "1999"],
    ["/market/correlation?year=1999", "Year", "1999"],
    ["/companies/ALDR?from=soon", "From", "soon"],
    ["/search?match=words&q=the", "Words to find", "the"],
  ]) {
    await visit(page, address);
    assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), value, address);
    assert.doesNotMatch(await page.locator(".state").innerText(), /deserialize|No filings to count/, address);
  }
});

test("the panel of sentences tries again", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/BRCH?pillar=environment");
  await page.route(/\/disclosures\?/, (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Disclosures in 2024" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Try again" }).click();
  assert.deepEqual(await evidence(page), [climate()]);
});

test("Back returns to the pages that were loaded, and to the place among them", async (t) => {
  const sentences = Array.from(
    { length: 30 },
    (_, at) => `We cut the greenhouse gas emissions of kiln ${at} by a tenth.`,
  );
  await server.ask("/filings?cik=9", { method: "POST", body: filing(2024, [PLAIN, ...sentences]) });
  await server.jobsEnded();
  const page = await newPage(t, server);
  await visit(page, "/search?match=words&q=kiln");
  await page.getByRole("button", { name: "Show more" }).click();
  const last = page.getByRole("link", { name: "CIK 9" }).nth(29);
  await last.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await last.click();
  await settled(page);
  await page.goBack();
  await last.waitFor();
  assert(place > 0);
  await page.waitForFunction((place) => scrollY === place, place);
});
