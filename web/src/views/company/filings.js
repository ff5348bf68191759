import { refresh } from "../../core/address.js";
import { get, write } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { count, DOCUMENT_NAMES, date, dollars, filingName, shortName } from "../../core/format.js";
import { filingLink, scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { action } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { badge, card } from "../../ui/layout.js";
import { edgarLink } from "../../ui/source.js";
import { disclosuresCell, table } from "../../ui/table.js";
import { predecessorButton } from "../jobs/sync.js";
import { unscored } from "./unscored.js";

/** @param {string} cik */
export async function filings(cik) {
  const params = { cik, ...scope() };
  const [answer, company] = await Promise.all([
    get("/companies/{cik}/filings", { ...params, limit: 10_000 }),
    get("/companies/{cik}", { cik }),
  ]);
  if (answer.items.length === 0) return unscored(answer);

  /** A count opens all of its year's sentences of that kind. @type {(year: unknown, document: string) => boolean} */
  const isAlone = (year, document) =>
    answer.items.filter((one) => one.counted && one.year === year && one.document === document).length === 1;
  const { node } = table(
    "Filings",
    [
      { title: "Year", cell: (filing) => filing.year ?? "–" },
      {
        title: "Document",
        text: true,
        cell: (filing) =>
          el("div", "row wrapping", el("a", { href: filingLink(filing) }, filingName(filing)), remarks(filing)),
      },
      { title: "Period end", minor: true, cell: (filing) => date(filing.period_end) },
      { title: "Filed", minor: true, cell: (filing) => date(filing.filed) },
      { title: "Sentences", minor: true, cell: (filing) => count(filing.sentences) },
      {
        title: "Disclosures",
        cell: ({ disclosures, year, document, counted }) =>
          disclosures && counted && isAlone(year, document)
            ? disclosuresCell(disclosures, company, year, { document })
            : count(disclosures),
      },
      {
        title: "Market value",
        minor: true,
        cell: ({ market_value }) => [dollars(market_value?.value), market_value?.source === "user" && "*"],
      },
      { title: "Source", minor: true, cell: edgarLink },
    ],
    answer.items,
  );
  const head = {
    title: "Stored filings",
    about: "Open one to read, correct or remove it",
    tools: csvButton(`${shortName(answer.company)} filings`, "/companies/{cik}/filings", params),
    notes: [
      "One original annual report a year is counted, and no amendment. A year’s sustainability reports add up.",
      "Market value is the cover page’s public float or, with a *, a figure that was supplied.",
    ],
  };
  return [card(head, node), company.cik && predecessors(company), basisNote(answer)];
}

/** @param {Schema["CompanyOverview"]} company */
function predecessors({ id, predecessors }) {
  const part = (/** @type {string} */ predecessor) =>
    action("button small", `Count CIK ${predecessor} apart again`, () =>
      write("delete", "/companies/{cik}/predecessors/{predecessor}", { cik: id, predecessor }).then(refresh),
    );
  const about =
    predecessors.length > 0
      ? `The earlier filings of CIK ${predecessors.join(" and ")} count as this company’s`
      : "If it took over from another company, its earlier years are under that one’s CIK";
  return card({ title: "Predecessors", about, tools: [predecessors.map(part), predecessorButton(id)] });
}

/** @param {Schema["CompanyFilings"]["items"][number]} filing */
const remarks = ({ document, title, form, counted, incomplete, model }) => [
  document !== "annual" && (title || form) && badge(DOCUMENT_NAMES[document], "info"),
  model ? !counted && badge("Not counted") : badge("Not scored", "warn"),
  incomplete && badge("Incomplete", "warn"),
];
