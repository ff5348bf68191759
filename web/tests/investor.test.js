// Targets, figures and watchlists, from the first page down to a sentence.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { card, choose, evidence, newPage, numbersOf, rowsOf, settled, visit } from "./harness/browser.js";
import { climate, emitted, filing, PLAIN, WATER } from "./harness/filings.js";
import { server } from "./harness/stocked.js";

const CUT = "We have committed to reduce our Scope 1 emissions by 50% by 2030 from a 2020 baseline.";
const DROPPED = "Our goal is to send zero waste to landfill by 2035.";
const YEARS = {
  2020: [CUT, DROPPED, emitted(2020, "500,000")],
  2021: [CUT, DROPPED, emitted(2021, "430,000")],
  2022: [CUT, emitted(2022, "400,000"), emitted(2021, "480,000")],
};
for (const [year, sentences] of Object.entries(YEARS)) {
  const body = filing(Number(year), [PLAIN, ...sentences]);
  await server.ask("/filings?cik=7&company=Hazel+Mills&ticker=HAZL&sic=2621", { method: "POST", body });
  await server.jobsEnded();
}
await server.caughtUp("/targets");

const PHONE = /** @type {const} */ ({ colorScheme: "dark", viewport: { width: 360, height: 800 } });

test("a company leads with its themes, targets and figures, and each leads to its sentences", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/ALDR?rows=theme");
  const water = card(page, "Themes").getByRole("row", { name: "Water use" });
  assert.deepEqual(await water.getByRole("cell").allTextContents(), ["1", "up 1"]);
  await card(page, "Themes by year").getByTitle("2024, theme Water use").click();
  assert.deepEqual(await evidence(page), [WATER]);

  await visit(page, "/companies/HAZL");
  assert.deepEqual(await rowsOf(card(page, "Figures")), [["Scope 1 emissions tCO₂e", "2022", "400,000"]]);
  await card(page, "Targets").getByRole("link", { name: "zero by 2035" }).click();
  const target = await page.locator("#sought:focus").innerText();
  assert.match(target, /No longer stated in 2022.*Before\s+Our goal.*After\s+It was not found/s);
  assert.match(target, /Not set against reported figures: none of the figures/);
  assert.doesNotMatch(target, /withdr|New in/i);
});

test("a pledge is charted against the reported figures, and a restated one shows both sources", async (t) => {
  const page = await newPage(t, server, PHONE);
  await visit(page, "/companies/HAZL/targets");
  await assertAccessible(page);
  const chart = card(page, /^Pledge against result/);
  // Half in ten years is a tenth in two.
  await chart.getByText("−20.0% from 2020 to 2022, when a straight path stands at −10.0%").waitFor();
  assert.deepEqual(await numbersOf(chart), [
    ["2020", "500,000", "500,000"],
    ["2021", "480,000", "–"],
    ["2022", "400,000", "450,000"],
    ["2030", "–", "250,000"],
  ]);

  await visit(page, "/companies/HAZL/figures");
  assert.deepEqual((await rowsOf(card(page, "Reported figures")))[0].slice(1), ["400,000", "480,000*", "500,000"]);
  await page.getByRole("link", { name: "480,000" }).click();
  const panel = page.getByRole("dialog");
  await panel.getByText("As given earlier").waitFor();
  await assertAccessible(page);
  await panel.getByRole("link", { name: "Document" }).last().click();
  assert(String(await page.locator("#sought").textContent()).startsWith(emitted(2021, "430,000")));
});

test("the brief has its four parts with their sources, and prints on one page however much there is", async (t) => {
  const page = await newPage(t, server);
  await visit(page, "/companies/HAZL/brief");
  const text = (/** @type {string} */ title) => card(page, title).innerText();
  assert.match(await text("What it pledges"), /50% by 2030.*10-K\s+2022, Item 1.*Reported: −20\.0%/s);
  assert.match(await text("What it weakened or no longer states"), /No longer stated in 2022.*10-K\s+2021, Item 1/s);
  assert.match(await text("What it reports"), /Scope 1 emissions, 2022: 400,000 tCO₂e\s+10-K\s+2022/);
  assert.match(await text("Among its peers"), /Disclosures per 1,000 sentences: \d/);
  await assertAccessible(page);

  // Many long targets and every metric, without the time that scoring them would take.
  const long = "word ".repeat(200);
  const { components } = await server.ask("/openapi.json");
  /** @type {(address: RegExp, copies: (item: any) => object[]) => Promise<unknown>} */
  const multiply = (address, copies) =>
    page.route(address, async (route) => {
      const answer = await (await route.fetch()).json();
      await route.fulfill({ json: { ...answer, items: answer.items.flatMap(copies) } });
    });
  await multiply(/\/targets\?/, (target) => {
    const years = target.years.map((/** @type {object} */ year) => ({ ...year, text: long }));
    return Array(30).fill({ ...target, title: long, document: "report", years });
  });
  await multiply(/\/figures\?/, (figure) =>
    components.schemas.Metric.enum.map((/** @type {string} */ metric) => ({ ...figure, metric })),
  );
  await page.reload();
  await card(page, "What it pledges").getByText("6 of 30").waitFor();
  for (const format of ["Letter", "A4"]) {
    assert.equal(String(await page.pdf({ format })).match(/\/Type \/Page\b/g)?.length, 1, format);
  }
});

test("the market's retreats and changes are narrowed by kind, theme and watchlist", async (t) => {
  await server.ask("/watchlists/glass", { method: "PUT", body: "ALDR, BRCH" });
  t.after(() => fetch(`${server.url}/watchlists/glass`, { method: "DELETE" }));
  const page = await newPage(t, server);
  const companies = async () => {
    await settled(page);
    return page.locator(".quotes .company").allTextContents();
  };
  await visit(page, "/market/targets");
  assert.deepEqual(await companies(), ["Hazel Mills HAZL", "Alder Glass ALDR"]);
  await page.getByLabel("Retreat", { exact: true }).selectOption("Lower figure");
  assert.deepEqual(await companies(), ["Alder Glass ALDR"]);

  const asked = page.waitForRequest(/\/changes\?.*consecutive=true/);
  await visit(page, "/market/changes?theme=waste");
  await asked;
  await card(page, "Changes from the year before").waitFor();
  assert.deepEqual(await page.locator("blockquote").allTextContents(), [DROPPED]);
  await page.getByLabel("Watchlist", { exact: true }).selectOption("glass");
  assert.deepEqual(await companies(), []);
  await page.getByLabel("Theme", { exact: true }).selectOption("Water use");
  await page.getByRole("link", { name: "Added" }).click();
  assert.deepEqual(await companies(), ["Alder Glass ALDR"]);
});

test("a typed watchlist opens the first page on its retreats, before and after, and has a feed", async (t) => {
  const page = await newPage(t, server, PHONE);
  await visit(page, "/");
  await page.getByRole("link", { name: "Make a watchlist" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Mine <b> & 100%");
  await page.getByLabel("Tickers, CIKs or whole names").fill("aldr, Hazel Mills\nNONE");
  await page.getByRole("button", { name: "Make the watchlist" }).click();
  await page.getByRole("heading", { name: "mine <b> & 100%" }).waitFor();
  assert.deepEqual(await rowsOf(card(page, "Not matched")), [
    ["NONE", "No stored company has this ticker, CIK or whole name."],
  ]);
  const feed = await fetch(await page.getByLabel("The feed’s address").inputValue());
  assert.match(await feed.text(), /<feed.*Hazel Mills/s);
  await assertAccessible(page);

  await visit(page, "/");
  const retreats = card(page, "Retreats");
  assert.deepEqual(await retreats.locator(".row .badge").allTextContents(), [
    "Lower figure in 2024",
    "Figure: 50% → 40% (weaker)",
    "No longer stated in 2022",
  ]);
  assert.deepEqual(await retreats.locator("blockquote").allTextContents(), [climate(50), climate(40), DROPPED]);
  await page.getByText("not matched: 1 holding").waitFor();
  const restated = card(page, "Other news").getByRole("listitem").filter({ hasText: "480,000" });
  assert.deepEqual(await restated.locator("blockquote").allTextContents(), [
    emitted(2021, "430,000"),
    emitted(2021, "480,000"),
  ]);
  await assertAccessible(page);
});

test("editing a watchlist leaves its other holdings as they were", async (t) => {
  await server.ask("/watchlists/kept", { method: "PUT", body: JSON.stringify(["5", "Smith, Jones & Co"]) });
  t.after(() => fetch(`${server.url}/watchlists/kept`, { method: "DELETE" }));
  const page = await newPage(t, server);
  await visit(page, "/watchlists/kept");
  const text = page.getByLabel("Tickers, CIKs or whole names");
  await text.fill(`${await text.inputValue()}\nHAZL`);
  await page.getByRole("button", { name: "Save" }).click();
  await card(page, "Companies").getByText("Hazel Mills").waitFor();
  const { companies, unmatched } = await server.ask("/watchlists/kept");
  assert.deepEqual([companies[0].id, unmatched.length, unmatched[0].given], ["5", 1, "Smith, Jones & Co"]);
});

test("a broker's file makes a watchlist, which is edited, chosen, remembered and deleted", async (t) => {
  await server.ask("/watchlists/another", { method: "PUT", body: "CEDR" });
  const page = await newPage(t, server);
  await visit(page, "/watchlists");
  const zone = page.getByLabel("broker’s file");
  await choose(zone, { "positions.csv": "ALDR,100\nBRCH,250" });
  await page.getByRole("alert").getByText("no header row").waitFor();
  await choose(zone, { "positions.csv": "Symbol,Description,Quantity\nALDR,ALDER GLASS,5\nFIRB,OTHER MINING PLC,7" });
  await card(page, "Not matched").getByText("stands for Fir Bank").waitFor();

  // Without its description, the other exchange's symbol would now match the bank.
  await page.getByLabel("Tickers, CIKs or whole names").fill("HAZL\nFIRB");
  await page.getByRole("button", { name: "Save" }).click();
  await card(page, "Companies").getByText("Hazel Mills").waitFor();
  assert.equal((await rowsOf(card(page, "Companies"))).length, 1);

  await visit(page, "/?watchlist=another");
  await card(page, "Retreats").getByText("None was found").waitFor();
  await page.getByLabel("Watchlist", { exact: true }).selectOption("positions");
  await card(page, "Retreats").getByText("Hazel Mills").waitFor();
  await visit(page, "/");
  assert.equal(await page.getByLabel("Watchlist", { exact: true }).inputValue(), "positions");

  await page.getByRole("link", { name: "Edit, or get its feed" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.getByRole("link", { name: "another" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "positions" }).count(), 0);
});
