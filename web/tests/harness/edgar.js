// A stand-in for EDGAR on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { climate, filing, PLAIN } from "./filings.js";

export async function startEdgar() {
  /** A path's file, or the status that it is refused with. @type {Map<string, string | number>} */
  const files = new Map();
  /** @type {{cik_str: number, ticker: string}[]} */
  const tickers = [];
  const site = createServer(({ url = "" }, response) => {
    const file = files.get(url) ?? 404;
    if (typeof file === "string") response.end(file);
    else response.writeHead(file, file === 429 ? { "Retry-After": "3600" } : {}).end();
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (site.address());

  /**
   * A company, with a 10-K for each year. Returns the paths of its list and of its documents.
   * @param {{cik: number, ticker: string, name: string, years: number[], succeededIn?: number}} company
   */
  function publish({ cik, ticker, name, years, succeededIn }) {
    const rows = years.map((year) => ({ form: "10-K", filed: `${year + 1}-02-15`, period: `${year}-12-31` }));
    if (succeededIn) rows.unshift({ form: "8-K12B", filed: `${succeededIn}-06-01`, period: "" });
    rows.reverse();
    const numbers = rows.map((_, at) => `${String(cik).padStart(10, "0")}-24-00000${at}`);
    const recent = {
      accessionNumber: numbers,
      form: rows.map(({ form }) => form),
      filingDate: rows.map(({ filed }) => filed),
      reportDate: rows.map(({ period }) => period),
      primaryDocument: rows.map(() => "main.htm"),
    };
    const list = `/submissions/CIK${String(cik).padStart(10, "0")}.json`;
    files.set(list, JSON.stringify({ name, sic: "3221", tickers: [ticker], filings: { recent } }));
    const documents = years.toReversed().map((year, at) => {
      const path = `/Archives/edgar/data/${cik}/${numbers[at].replaceAll("-", "")}/main.htm`;
      files.set(path, filing(year, [PLAIN, climate()]));
      return path;
    });
    tickers.push({ cik_str: cik, ticker });
    files.set("/files/company_tickers.json", JSON.stringify({ ...tickers }));
    files.set("/files/company_tickers_exchange.json", JSON.stringify({ fields: ["cik", "ticker"], data: [] }));
    return { list, documents };
  }

  const args = [
    "--edgar-url",
    `http://127.0.0.1:${port}`,
    "--edgar-rate",
    "1000",
    "--user-agent",
    "Tests tests@example.com",
  ];
  return { args, files, publish, stop: () => site.close().closeAllConnections() };
}
