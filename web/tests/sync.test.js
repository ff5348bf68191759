// Fetching from a local stand-in for EDGAR.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { addition, card, newPage, visit } from "./harness/browser.js";
import { startEdgar } from "./harness/edgar.js";
import { serve } from "./harness/server.js";

const edgar = await startEdgar();
const server = await serve({ args: ["--load", "standard", ...edgar.args] });
after(() => server.stop().then(edgar.stop));

edgar.publish({ cik: 1, ticker: "ALDR", name: "Alder Glass", years: [2023, 2024] });
const birch = edgar.publish({ cik: 2, ticker: "BRCH", name: "Birch Glass", years: [2022, 2023, 2024] });
edgar.publish({ cik: 3, ticker: "CEDR", name: "Cedar Glass", years: [] });
edgar.publish({ cik: 4, ticker: "DOGW", name: "Dogwood Holdings", years: [2024], succeededIn: 2024 });
edgar.publish({ cik: 5, ticker: "", name: "Dogwood Glass", years: [2022, 2023] });
edgar.publish({ cik: 7, ticker: "FIRG", name: "Fir Glass", years: [2024] });
const elm = edgar.publish({ cik: 6, ticker: "ELM", name: "Elm Glass", years: [2024] });

/** @type {(t: import("node:test").TestContext, tickers: string) => Promise<import("./harness/browser.js").Page>} */
async function fetching(t, tickers) {
  const page = await newPage(t, server);
  await visit(page, "/jobs");
  await page.getByLabel("Tickers or CIKs").fill(tickers);
  await page.keyboard.press("Enter");
  return page;
}

/** The latest of that name. @type {(page: import("./harness/browser.js").Page, name: string) => import("./harness/browser.js").Locator} */
const job = (page, name) =>
  card(page, "Recent jobs")
    .getByRole("listitem")
    .filter({ hasText: `Fetch ${name}` })
    .first();

test("a bad ticker halts no other, and only a job that fetched all it should has a tick", async (t) => {
  const lost = birch.documents.slice(1).map((path) => /** @type {const} */ ([path, edgar.files.get(path) ?? ""]));
  for (const [path] of lost) edgar.files.delete(path);
  const page = await fetching(t, "NONE, aldr BRCH; CEDR");
  await addition(page, "NONE").getByText("Not added").waitFor();
  await job(page, "Alder Glass").getByText("Done").waitFor();
  await job(page, "Birch Glass").getByText("Mostly failed").waitFor();
  await job(page, "CEDR").getByText("CEDR: EDGAR lists no annual report").waitFor();
  await card(page, "Coverage").getByRole("row", { name: "2023 2 1 1 0 1" }).waitFor();
  await assertAccessible(page);

  for (const [path, file] of lost) edgar.files.set(path, file);
  await job(page, "Birch Glass").getByRole("button", { name: "Retry" }).click();
  await job(page, "Birch Glass").getByText("Done").waitFor();

  await page.getByLabel("Tickers or CIKs").fill("ALDR");
  await page.keyboard.press("Enter");
  await job(page, "Alder Glass").getByText("Nothing new").waitFor();
});

test("a successor's job tells of its predecessor, whose years can be joined to its own and parted again", async (t) => {
  const page = await fetching(t, "DOGW");
  await job(page, "Dogwood Holdings").getByText("took another company's place").waitFor();
  await job(page, "Dogwood Holdings").getByRole("button", { name: "Join a predecessor" }).click();
  await page.getByLabel("The predecessor’s CIK").fill("5");
  await page.keyboard.press("Enter");
  await addition(page, "Predecessor 5").getByText("Sent as a job").waitFor();
  await server.jobsEnded();

  await visit(page, "/companies/DOGW/filings");
  assert.equal(await page.getByRole("link", { name: "10-K" }).count(), 3);
  await page.getByRole("button", { name: "Count CIK 5 apart again" }).click();
  await page.getByText("CIK 4 · 1 filing").waitFor();
});

test("a watchlist fetches the holdings that are not stored, and names those that EDGAR does not know", async (t) => {
  await server.ask("/watchlists/mine", { method: "PUT", body: "FIRG, NONE" });
  const page = await newPage(t, server);
  await visit(page, "/watchlists/mine");
  await page.getByRole("button", { name: "Fetch the missing" }).click();
  await page.getByRole("status").getByText("NONE").waitFor();
  await page.getByRole("link", { name: "Follow the job" }).click();
  await job(page, "Fir Glass").getByText("Done").waitFor();
  await page.goBack();
  await card(page, "Companies").getByRole("link", { name: "Fir Glass" }).waitFor();
});

// The pause holds for the rest of this server's life, so it comes last.
test("a throttled job says why it waits and until when, under the ticker that was typed", async (t) => {
  edgar.files.set(elm.list, 429);
  const page = await fetching(t, "ELM");
  await job(page, "ELM")
    .getByText(/Waiting until \d+:\d\d.*EDGAR/)
    .waitFor();
  await page.reload();
  await job(page, "ELM").getByRole("button", { name: "Cancel" }).click();
  await job(page, "ELM").getByText("Cancelled").waitFor();
});
