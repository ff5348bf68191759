// A company's sustainability reports beside its annual reports. The two are never added up.
import { el } from "../../core/dom.js";
import { decimal, filingName, incompleteNote } from "../../core/format.js";
import { filingLink } from "../../core/scope.js";
import { card } from "../../ui/layout.js";
import { disclosuresCell, table } from "../../ui/table.js";

/** Nothing, unless it has both kinds. @type {(trends: Record<"annual" | "report", Schema["CompanyTrend"]>) => Child} */
export function bothKinds(trends) {
  const { annual, report } = trends;
  if (annual.years.length === 0 || report.years.length === 0) return null;

  /** @type {(document: "annual" | "report", title: string) => import("../../ui/table.js").Column<number>[]} */
  function columns(document, title) {
    const { company, years } = trends[document];
    /** @type {(cell: (own: Schema["CompanyYear"]) => Child) => (year: number) => Child} */
    const ifStored = (cell) => (year) => years.filter((own) => own.year === year).map(cell)[0] ?? "–";
    return [
      { title, text: true, minor: true, cell: ifStored(names) },
      {
        title: document === "annual" ? "In the annual report" : "In the reports",
        cell: ifStored((own) => [
          disclosuresCell(own.disclosures, company, own.year, { document }),
          own.filing.incomplete && "†",
        ]),
      },
      { title: "Per 1,000", minor: true, cell: ifStored((own) => decimal(own.per_1000_sentences)) },
    ];
  }
  const years = [...new Set([...annual.years, ...report.years].map(({ year }) => year))].sort((a, b) => b - a);
  const { node } = table(
    "Both kinds of document",
    [{ title: "Year", cell: (year) => year }, ...columns("annual", "Annual report"), ...columns("report", "Reports")],
    years.filter((year) => year >= report.years[0].year),
  );
  const head = {
    title: "Reports beside annual reports",
    about: "Disclosures in each kind, from the year of the first sustainability report",
    notes: [incompleteNote(annual.years.filter(({ year }) => year >= report.years[0].year))],
  };
  return card(head, node);
}

/** @param {Schema["CompanyYear"]} year */
const names = ({ filing, further_filings }) =>
  [filing, ...further_filings].map((one) => el("div", "wrapping", el("a", { href: filingLink(one) }, filingName(one))));
