import { here, linkHere } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { DIVISIONS } from "../../core/facets.js";
import { count, counted, decimal, dollars, INCOMPLETE, percent, yearOf } from "../../core/format.js";
import { hasKinds, sampleScope } from "../../core/scope.js";
import { basisNote, noFilings } from "../../ui/basis.js";
import { changeCell, daggerNote } from "../../ui/change-cell.js";
import { select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { yearInput } from "../../ui/filters.js";
import { card } from "../../ui/layout.js";
import { moreButton } from "../../ui/more.js";
import { clearFilters, state } from "../../ui/states.js";
import { companyCell, disclosuresCell, table } from "../../ui/table.js";

/** @type {(name: string, label: string, values: number[], format: typeof count) => HTMLElement} */
const atLeast = (name, label, values, format) =>
  select(name, label, [
    ["", "Any"],
    ...values.map((value) => /** @type {[number, string]} */ ([value, `${format(value)} or more`])),
  ]);

const YEAR_OR_LATEST = "\\d{4}|latest";

/** @param {Schema["Screened"]} [shown] */
export function screenerControls(shown) {
  const isMixed = here().params.year === "latest";
  const href = linkHere({ year: !isMixed && "latest", against: null });
  return [
    yearInput("year", "Year", shown?.year, YEAR_OR_LATEST),
    yearInput("against", "Change since", shown?.against ?? "prior", YEAR_OR_LATEST),
    atLeast("market_value", "Market value", [1e8, 1e9, 1e10, 1e11], dollars),
    atLeast("sentences", "Sentences", [250, 500, 1000], count),
    el(
      "a",
      { id: "mix-years", class: "button small quiet", href },
      isMixed ? "Rank one year" : "Rank each one’s latest filing",
    ),
  ];
}

export async function screener() {
  const { year, against, sort = "disclosures", order = "desc", market_value, sentences } = here().params;
  const least = Object.entries({ market_value, sentences }).filter(([, value]) => value);
  const params = { ...sampleScope(), year, against, sort, order, min: least.map((pair) => pair.join(":")).join() };
  const fetchPage = (cursor = "") => get("/screen", { ...params, limit: 50, cursor });
  const answer = await fetchPage();
  if (answer.models.length === 0) return noFilings(answer);

  const { node, append } = table("Screener", columns(answer), answer.items, { sort, order });
  const head = {
    title: `${counted(answer.total, "company", "companies")} ${answer.year ? `in ${answer.year}` : "in their latest years"}`,
    about: "Select a heading to sort by it",
    controls: screenerControls(answer),
    tools: csvButton("screener", "/screen", params),
    notes: [
      "The percentile is of the rate, among its closest peers of that year.",
      hasKinds() && "Substance needs ten disclosures.",
      "Market value is the cover page’s public float or, with a *, a figure that was supplied.",
      // A later page may have one.
      daggerNote(answer.items) || (Boolean(answer.next) && INCOMPLETE),
    ],
  };
  const more = await moreButton(answer, fetchPage, append);
  const content =
    answer.total > 0
      ? node
      : state("filter", "No company passes", "Try another year or a lower limit.", clearFilters());
  return [card(head, content, more), basisNote(answer)];
}

/** @type {(screened: Schema["Screened"]) => (import("../../ui/table.js").Column<Schema["Screened"]["items"][number]> | false)[]} */
const columns = (screened) => [
  { title: "Company", cell: (row) => companyCell(row.company, row.year) },
  { title: "Industry", minor: true, text: true, cell: (row) => DIVISIONS[row.company.division] },
  { title: "Year", cell: yearOf },
  {
    title: "Disclosures",
    sort: "disclosures",
    cell: (row) => disclosuresCell(row.disclosures, row.company, row.year),
  },
  {
    title: screened.against ? `Since ${screened.against}` : "Change",
    sort: "disclosures_change",
    cell: (row) => changeCell(row, "disclosures", count, screened),
  },
  { title: "Per 1,000", sort: "per_1000_sentences", cell: (row) => decimal(row.per_1000_sentences) },
  {
    title: "Rate change",
    sort: "per_1000_sentences_change",
    cell: (row) => changeCell(row, "per_1000_sentences", decimal, screened),
  },
  hasKinds() && { title: "Substance", sort: "substance_share", cell: (row) => percent(row.substance_share) },
  { title: "Percentile", sort: "peer_percentile", cell: (row) => count(row.peer_percentile) },
  {
    title: "Market value",
    sort: "market_value",
    cell: (row) => [dollars(row.market_value), row.market_value_source === "user" && "*"],
  },
];
