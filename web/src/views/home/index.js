// The first page: what changed for a watchlist, and all the companies or, on an empty installation, learn how to add one.
import { go, link } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { DIVISIONS } from "../../core/facets.js";
import { count, decimal, span } from "../../core/format.js";
import { chosenWatchlist, loadWatchlists, watchlists } from "../../core/watchlists.js";
import { changeCell, daggerNote } from "../../ui/change-cell.js";
import { companyPicker } from "../../ui/company-picker.js";
import { csvButton } from "../../ui/download.js";
import { card, tile, tiles } from "../../ui/layout.js";
import { moreButton } from "../../ui/more.js";
import { companyCell, disclosuresCell, table } from "../../ui/table.js";
import { addTicker } from "../jobs/sync.js";
import { addUpload } from "../jobs/upload.js";
import { watched } from "./watched.js";

const PAGE = 20;
const TOP = 6;

export async function home() {
  const fetchPage = (cursor = "") => get("/companies", { limit: PAGE, cursor });
  const [companies, years, all, most, risen] = await Promise.all([
    fetchPage(),
    get("/years"),
    get("/screen", { year: "latest", limit: 1 }),
    get("/screen", { limit: TOP }),
    get("/screen", { sort: "disclosures_change", min: 1, limit: TOP }),
    loadWatchlists(),
  ]);
  if (companies.items.length === 0) return welcome();

  const watchlist = chosenWatchlist();
  const picker = companyPicker({
    label: "Find a company by name or ticker",
    id: "home-finder",
    onPick: ({ id }) => go(["companies", id]),
  });
  return [
    watchlist
      ? [await watched(watchlist), el("h2", "divider", "All stored companies")]
      : [hero("What companies say about sustainability", picker), invitation()],
    years.items.length > 0 && totals(all.total, years.items),
    el(
      "div",
      "columns",
      ranking("Saying the most", `Disclosures in ${most.year}`, most, {}),
      ranking("Saying more", `The largest rises from ${risen.against} to ${risen.year}`, risen, {
        sort: "disclosures_change",
      }),
    ),
    await directory(companies, fetchPage),
  ];
}

/** @type {(title: string, control?: Child) => HTMLElement} */
const hero = (title, control) =>
  el(
    "div",
    "hero",
    el("h1", "", title),
    el(
      "p",
      "",
      "sdglens finds the sentences in annual and sustainability reports that bear on the 17 UN Sustainable Development Goals. ",
      "It measures what companies say, not what they do, and every number leads to its sentences.",
    ),
    control,
  );

const invitation = () =>
  card({
    title: "Follow your holdings",
    about: "Type their tickers, or drop your broker’s CSV file. This page then opens on what changed for them.",
    tools: el(
      "a",
      { class: "button", href: "#/watchlists" },
      watchlists.length > 0 ? "Your watchlists" : "Make a watchlist",
    ),
  });

const welcome = () => [
  hero("Start with your first filing"),
  el(
    "div",
    "columns",
    addTicker(),
    addUpload(),
    card(
      { title: "Paste text", about: "See which sentences of any passage are disclosures. Nothing is stored." },
      el("div", "", el("a", { class: "button", href: "#/classify" }, "Classify a text")),
    ),
  ),
  invitation(),
];

/** @type {(companies: number, years: Schema["Year"][]) => HTMLElement} */
function totals(companies, years) {
  const sum = (/** @type {"filings" | "sentences" | "disclosures"} */ field) =>
    count(years.reduce((total, year) => total + year[field], 0));
  return tiles(
    tile({
      label: "Companies",
      value: count(companies),
      detail: "with a scored annual report",
      href: "#/market/screener?year=latest",
    }),
    tile({
      label: "Annual reports",
      value: sum("filings"),
      detail: span(years[0].year, years[years.length - 1].year),
      href: "#/jobs",
    }),
    tile({ label: "Sentences", value: sum("sentences"), detail: "read and scored", href: "#/search" }),
    tile({
      label: "Disclosures",
      value: sum("disclosures"),
      detail: "sentences that bear on a goal",
      href: "#/market",
    }),
  );
}

/** @type {(title: string, about: string, screened: Schema["Screened"], params: Params) => Child} */
function ranking(title, about, screened, params) {
  const { items } = screened;
  const tools = [
    el("a", { class: "button small", href: link(["market", "screener"], params) }, "See all"),
    csvButton(title, "/screen", params),
  ];
  const { node } = table(
    title,
    [
      { title: "Company", cell: (row) => [companyCell(row.company, row.year), row.filing.incomplete && "†"] },
      {
        title: "Disclosures",
        minor: Boolean(params.sort),
        cell: (row) => disclosuresCell(row.disclosures, row.company, row.year),
      },
      params.sort
        ? { title: "Change", cell: (row) => changeCell(row, "disclosures", count, screened) }
        : { title: "Per 1,000", minor: true, cell: (row) => decimal(row.per_1000_sentences) },
    ],
    items,
  );
  return items.length > 0 && card({ title, about, tools, notes: [daggerNote(items)] }, node);
}

/** @type {(first: Schema["Page_CompanyOverview"], fetchPage: (cursor: string) => Promise<Schema["Page_CompanyOverview"]>) => Promise<Child>} */
async function directory(first, fetchPage) {
  const { node, append } = table(
    "All companies",
    [
      { title: "Company", cell: (company) => companyCell(company) },
      { title: "Industry", minor: true, text: true, cell: (company) => DIVISIONS[company.division] },
      { title: "Filings", minor: true, cell: (company) => count(company.filings) },
      { title: "Years", cell: ({ first_year, last_year }) => first_year && last_year && span(first_year, last_year) },
    ],
    first.items,
  );
  const tools = csvButton("companies", "/companies", {});
  return card({ title: "All companies", tools }, node, await moreButton(first, fetchPage, append));
}
