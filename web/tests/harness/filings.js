// Made-up companies, whose sentences are plain cases for any model.
import { pdf } from "./pdf.js";

export const PLAIN = "Our common stock is listed on a national exchange.";
export const WATER = "We installed recycling systems that reduced the fresh water used at our plants by 30%.";
export const SAFETY = "We provide safety training and health benefits to all of our employees.";
export const climate = (percent = 50) =>
  `We have committed to cut our greenhouse gas emissions by ${percent}% by 2030.`;

export const emitted = (/** @type {number} */ year, /** @type {string} */ tons) =>
  `Our Scope 1 emissions were ${tons} metric tons of CO2e in ${year}.`;

/** Text that a page, a chart or a spreadsheet might take for code. */
export const HOSTILE = {
  name: '<a href="https://example.com">Evil</a> <img src=x> &amp; Co',
  sentence: "=We cut our greenhouse gas emissions <b>by half</b> with solar power and wind power.",
};

/** As before 2019, it states no CIK. @type {(year: number, sentences: string[]) => string} */
export const filing = (year, sentences) => `<html><body>
<p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM 10-K</p><p>For the fiscal year ended December 31, ${year}</p>
<p><b>Item 1. Business</b></p>
${sentences.map((sentence) => `<p>${sentence.replaceAll("<", "&lt;")}</p>`).join("\n")}
</body></html>`;

/** Glass makers, but for the last. Those that say more are worth more. */
const COMPANIES = [
  {
    company: "Alder Glass",
    ticker: "ALDR",
    value: 8e9,
    years: { 2023: [climate(50), SAFETY], 2024: [climate(40), WATER, SAFETY] },
  },
  { company: "Birch Glass", ticker: "BRCH", value: 4e9, years: { 2023: [SAFETY], 2024: [climate(), SAFETY] } },
  { company: "Cedar Glass", ticker: "CEDR", value: 2e9, years: { 2023: [SAFETY], 2024: [SAFETY] } },
  { company: "Dogwood Glass", ticker: "DOGW", value: 1e9, years: { 2024: [] } },
  { company: HOSTILE.name, value: 2e9, years: { 2024: [HOSTILE.sentence] } },
  { company: "Fir Bank", ticker: "FIRB", sic: 6022, value: 2e9, years: { 2024: [SAFETY] } },
];

/** Their CIKs are 1 to 6. @param {import("./server.js").Server} server */
export async function addCompanies(server) {
  for (const [at, { company, ticker = "", sic = 3221, years }] of COMPANIES.entries()) {
    const facts = new URLSearchParams({ cik: String(at + 1), company, ticker, sic: String(sic) });
    for (const [year, sentences] of Object.entries(years)) {
      await server.ask(`/filings?${facts}`, { method: "POST", body: filing(Number(year), [PLAIN, ...sentences]) });
    }
  }
  const values = COMPANIES.map(({ value }, at) => `${at + 1},2024-12-31,${value}\n`);
  await server.ask("/market-values", { method: "PUT", body: `company,date,value\n${values.join("")}` });
  await server.jobsEnded();
}

/** Its cover suggests the year, and its prose the company. Page 3 is a picture. */
export const REPORT = pdf([
  ["Sustainability Report 2024", "Gum Paper is a maker of boxes and bags.", "Gum Paper has four mills in the north."],
  ["Gum Paper's customers are shops and farms.", climate(), WATER],
  [],
]);
