// How long a page takes on a running server: `node bench.js 'http://127.0.0.1:8080/#/companies/AAPL'`.
import { browser } from "./tests/harness/chromium.js";

const ROUNDS = 9;

/** Runs in the page. Resolves to the milliseconds until it has its text, and until it has all else too. */
function watch() {
  let text = 0;
  return new Promise((resolve) => {
    new MutationObserver(() => {
      if (!document.querySelector(".view")) return;
      text ||= performance.now();
      if (document.querySelector(".skeleton, .waiting")) return;
      requestAnimationFrame(() => setTimeout(() => resolve([text, performance.now()])));
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
  });
}

/** @type {Record<string, number[][]>} */
const times = { "empty cache": [], "second visit": [] };
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage();
  await page.addInitScript(`window.times = (${watch})()`);
  for (const visits of Object.values(times)) {
    await page.goto("about:blank");
    await page.goto(process.argv[2], { waitUntil: "commit" });
    visits.push(await page.evaluate("window.times"));
  }
  await page.close();
}
await browser.close();

for (const [name, visits] of Object.entries(times)) {
  const [text, complete] = [0, 1].map((at) => visits.map((visit) => Math.round(visit[at])).sort((a, b) => a - b));
  const middle = Math.floor(ROUNDS / 2);
  console.log(
    `${name}: text in ${text[middle]} ms, complete in ${complete[middle]} ms, at worst ${complete.at(-1)} ms`,
  );
}
