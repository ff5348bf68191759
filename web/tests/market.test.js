import assert from "node:assert/strict";
import { test } from "node:test";
import { card, clickMark, download, evidence, newPage, numbersOf, rowsOf, settled, visit } from "./harness/browser.js";
import { climate, HOSTILE, SAFETY, WATER } from "./harness/filings.js";
import { server } from "./harness/stocked.js";

test("the yearly means come with their number of filings", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market?by=pillar");
  assert.deepEqual(await numbersOf(card(page, "Disclosures per filing, by year")), [
    ["2023", "0.3", "1.0", "1.3", "3 filings"],
    ["2024", "0.7", "0.7", "1.3", "6 filings"],
  ]);
});

test("an industry's bar opens that industry's sentences", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market/industries?by=pillar&pillar=social&from=2024");
  // The bank has one a filing, and the glass makers three in five.
  await clickMark(card(page, "Disclosures per filing, by industry").locator(".bars .point").first());
  assert.deepEqual(await evidence(page), [SAFETY]);
  assert.match(await page.getByRole("dialog").innerText(), /Fir Bank/);
});

test("size groups need enough companies, and then set the largest against the smallest", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market/size");
  await page.getByRole("heading", { name: "Too few filings" }).waitFor();
  await page.getByLabel("Groups of").selectOption("25%");
  const rows = await numbersOf(card(page, "The largest companies and the smallest"));
  assert.deepEqual(
    rows.map((row) => row.slice(0, 3)),
    [
      ["2023", "2.0", "–"],
      ["2024", "3.0", "0.0"],
    ],
  );
});

test("disclosures that rise by one as market value doubles correlate perfectly", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market/correlation");
  assert.deepEqual((await rowsOf(card(page, "Pearson’s r")))[0], ["All", "6", "1.00", "<0.01"]);
  assert.equal(await page.locator(".scatterlayer .point").count(), 6);
});

test("the screener sorts by a heading, both ways, and keeps that in its address", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market/screener?industry=MF");
  const first = async () => (await rowsOf(page.locator("main")))[0][0];
  assert.equal(await first(), "Alder Glass ALDR");
  for (const _ of ["descending", "ascending"]) {
    await page.getByRole("link", { name: "Market value" }).click();
    await settled(page);
  }
  await page.reload();
  await settled(page);
  assert.equal(await page.locator("[aria-sort=ascending]").innerText(), "Market value");
  assert.equal(await first(), "Dogwood Glass DOGW");
});

test("companies are added to a comparison and taken out of it", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/compare?companies=ALDR");
  await page.keyboard.press("Tab");
  await page.getByRole("combobox", { name: "Add a company" }).fill("brch");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Remove Birch Glass" }).waitFor();
  assert.deepEqual(await numbersOf(card(page, "Year by year")), [
    ["2023", "2", "1"],
    ["2024", "3", "2"],
  ]);
  await page.getByRole("link", { name: "Remove Alder Glass" }).click();
  await settled(page);
  assert.deepEqual(await rowsOf(card(page, "Year by year")), [
    ["2023", "1"],
    ["2024", "2"],
  ]);
});

test("a search marks the words that it found, and opens a match in context", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/search");
  await page.getByRole("link", { name: "Words", exact: true }).click();
  await settled(page);
  await page.getByRole("searchbox").fill("“fresh water” plant");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "In context" }).click();
  assert.deepEqual(await evidence(page), [WATER]);
  assert.deepEqual(await page.locator("mark").allTextContents(), ["fresh", "water", "plants"]);
  assert((await page.getByRole("dialog").innerText()).includes(climate(40)));
});

test("a search is by meaning unless words are chosen, and lists sentences or companies", async (t) => {
  const q = "protecting workers from accidents";
  await server.caughtUp("/search?match=meaning&q=water");
  const page = await newPage(t, server);
  await visit(page, "/search");
  await page.getByRole("searchbox").fill(q);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("blockquote").first().textContent(), SAFETY);

  await page.getByRole("link", { name: "Companies", exact: true }).click();
  await settled(page);
  const birch = page.getByRole("listitem").filter({ hasText: "Birch Glass" });
  assert.match(await birch.innerText(), /safety training.*in 2023–2024/s);

  await page.getByRole("link", { name: "Words", exact: true }).click();
  await page.getByRole("heading", { name: "No disclosure matches" }).waitFor();
  assert.equal(await page.getByRole("searchbox").inputValue(), q);

  await visit(page, "/search?q=greenhouse+gas+emissions");
  await page
    .getByRole("listitem")
    .filter({ hasText: climate(40) })
    .getByRole("link", { name: "Find similar" })
    .click();
  await page.getByRole("link", { name: "the sentence that you chose" }).waitFor();
  assert.equal(await page.locator("blockquote").first().textContent(), climate(50));
});

test("a filing's text stays text in the page, in a chart and in a download", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/compare?companies=5");
  assert.equal(await page.locator(".legendtext").textContent(), HOSTILE.name);
  const mark = page.locator(".scatterlayer .point");
  await mark.hover({ force: true });
  assert(String(await page.locator(".hovertext").textContent()).includes(HOSTILE.name));

  await clickMark(mark);
  assert.deepEqual(await evidence(page), [HOSTILE.sentence]);
  assert.equal(await page.locator("main img, dialog img, .plot a").count(), 0);
  const csv = await download(page.getByRole("dialog").getByRole("button", { name: "CSV" }));
  assert(String(csv).includes(`'${HOSTILE.sentence}`));
});

test("the years lead with the change among the same companies, which a larger sample hides", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market");
  // The mean of all is 4/3 in both years. The three companies that filed in both went from 4 disclosures to 6.
  assert.match(
    await page.locator(".tile").first().innerText(),
    /2024, like for like\s+\+0\.7\s+1\.3 to 2\.0 per filing, at 3 companies/,
  );
});

test("the screener ranks one year against the year before, and a company opens on that year", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market/screener");
  await page.getByRole("heading", { name: "6 companies in 2024" }).waitFor();
  await page.getByRole("link", { name: "Since 2023" }).waitFor();
  await visit(page, "/market/screener?year=2023");
  await page.getByRole("link", { name: "Alder Glass" }).click();
  await page.getByRole("link", { name: "Disclosures in 2023 2" }).waitFor();
});

test("an export says that it is filtered, and records its filters", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/market?goal=13");
  await page.getByText("Export under these filters").waitFor();
  assert.match(String(await download(page.locator(".page-head").getByRole("button", { name: "CSV" }))), /,goal=13,/);
});

test("under a goal, no other goal has moved", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/compare?companies=ALDR&goal=6");
  assert.deepEqual(await card(page, "What moved at ALDR").locator(".goal").allTextContents(), ["Goal 6"]);
});

test("with nothing scored by the other method, every view names that cause", async (t) => {
  const page = await newPage(t, server);
  const addresses = [
    ...["", "/industries", "/size", "/correlation", "/screener", "/targets", "/changes"].map((tab) => `/market${tab}?`),
    ...["", "/peers", "/changes", "/targets", "/figures", "/brief"].map((tab) => `/companies/ALDR${tab}?`),
    ...["/compare?companies=ALDR,BRCH&", "/search?q=water&"],
  ];
  for (const address of addresses) {
    await visit(page, `${address}method=paper`);
    assert.deepEqual(await page.locator(".state h2").allTextContents(), ["Not scored yet"], address);
  }
});
