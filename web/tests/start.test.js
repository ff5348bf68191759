// A new installation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { card, choose, download, newPage, rowsOf, settled, visit } from "./harness/browser.js";
import { addCompanies, climate, filing, PLAIN } from "./harness/filings.js";
import { serve } from "./harness/server.js";

test("an empty installation leads from a dropped filing, through its job, to the company's page", async (t) => {
  const server = await serve({ args: ["--load", "standard", "--no-worker"] });
  t.after(server.stop);
  const page = await newPage(t, server);
  for (const address of ["/market", "/market/correlation", "/market/screener", "/search?q=water"]) {
    await visit(page, address);
    await page.getByRole("heading", { name: "No filings to count yet" }).waitFor();
  }
  await visit(page, "/");
  assert.deepEqual(await page.locator("h2").allTextContents(), [
    "Add a ticker",
    "Drop a filing",
    "Paste text",
    "Follow your holdings",
  ]);

  await page.getByLabel("Tickers or CIKs").fill("ALDR");
  await page.keyboard.press("Enter");
  await page.getByText("started without a User-Agent").waitFor();

  await choose(page.getByLabel("Drop files"), { "old.htm": filing(2024, [PLAIN, climate()]) });
  await page.getByLabel("CIK", { exact: true }).fill("7");
  await page.getByLabel("Company", { exact: true }).fill("Alder Glass");
  await page.getByRole("button", { name: "Store" }).click();

  const jobs = card(page, "Recent jobs");
  await jobs.getByRole("button", { name: "Cancel" }).click();
  await jobs.getByRole("button", { name: "Retry" }).click();
  await jobs.getByText("Queued").waitFor();
  await assertAccessible(page);
  server.run("worker", "--load", "standard");
  await jobs.getByText("1 of 1 filing").waitFor();
  await card(page, "Coverage").getByRole("row", { name: "2024 – 1 1 0 0" }).waitFor();

  await jobs.getByRole("link", { name: "Alder Glass" }).click();
  await page.getByRole("link", { name: "Disclosures in 2024 1" }).waitFor();
});

test("a server with a key is asked with it, downloads too, until the key is forgotten", async (t) => {
  const server = await serve({ key: "open-sesame" });
  t.after(server.stop);
  await addCompanies(server);
  const page = await newPage(t, server);
  const give = async (/** @type {string} */ key) => {
    await page.getByLabel("API key", { exact: true }).fill(key);
    await page.keyboard.press("Enter");
  };
  await page.goto("/");
  await give("open-barley ✓");
  await page.getByText("The server refused that key.").waitFor();
  await assertAccessible(page);
  await give("open-sesame");
  await settled(page);

  await page.reload();
  await settled(page);
  assert.equal((await rowsOf(card(page, "All companies"))).length, 6);
  assert.match(String(await download(card(page, "All companies").getByRole("button", { name: "CSV" }))), /Alder Glass/);

  // A feed reader has no key.
  await server.ask("/watchlists/mine", { method: "PUT", body: "ALDR" });
  await visit(page, "/watchlists/mine");
  assert.match(await (await fetch(await page.getByLabel("The feed’s address").inputValue())).text(), /Alder Glass/);

  await visit(page, "/filings/1");
  assert.match(String(await download(page.getByRole("button", { name: "Original" }))), /FORM 10-K/);
  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByText("GET /companies/{cik}/trend").waitFor();

  await page.getByRole("button", { name: "Forget the API key" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("heading", { name: "An API key is needed" }).waitFor();
});

test("a method's download shows its progress, and the card follows it", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const page = await newPage(t, server);
  // The models are cached here, so the first answer is made up.
  const download = { repository: "a/b", file: "model.safetensors", waiting: false, bytes: 30e6, total_bytes: 90e6 };
  const items = [{ method: "standard", status: "loading", reason: "it is being downloaded", download }];
  await page.route(/\/methods\?/, (route) => route.fulfill({ json: { items } }), { times: 1 });
  await visit(page, "/jobs");
  await card(page, "Methods").getByText("30 MB of 90 MB").waitFor();
  await card(page, "Methods").getByText("Ready").waitFor();
});
