import { get } from "../../core/api.js";
import { count, date, dollars, shortName } from "../../core/format.js";
import { scope } from "../../core/scope.js";
import { basisNote, noFilings } from "../../ui/basis.js";
import { edgarLink } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { badge, card } from "../../ui/layout.js";
import { disclosuresCell, table } from "../../ui/table.js";

/** @param {string} cik */
export async function filings(cik) {
  const params = { cik, ...scope() };
  const answer = await get("/companies/{cik}/filings", { ...params, limit: 10_000 });
  if (answer.items.length === 0) return noFilings(answer);

  const { node } = table(
    "Filings",
    [
      { title: "Year", cell: (filing) => filing.year ?? "–" },
      { title: "Form", text: true, cell: (filing) => [filing.form, " ", remarks(filing)] },
      { title: "Period end", minor: true, cell: (filing) => date(filing.period_end) },
      { title: "Filed", minor: true, cell: (filing) => date(filing.filed) },
      { title: "Sentences", minor: true, cell: (filing) => count(filing.sentences) },
      {
        title: "Disclosures",
        cell: ({ disclosures, counted, year }) =>
          counted && disclosures ? disclosuresCell(disclosures, answer.company, year) : count(disclosures),
      },
      {
        title: "Market value",
        cell: ({ market_value }) => [dollars(market_value?.value), market_value?.source === "user" && "*"],
      },
      { title: "Source", cell: edgarLink },
    ],
    answer.items.toSorted((a, b) => b.period_end.localeCompare(a.period_end)),
  );
  const head = {
    title: "Stored filings",
    about: "One original filing a year is counted, and no amendment",
    tools: csvButton(`${shortName(answer.company)} filings`, "/companies/{cik}/filings", params),
    notes: ["Market value is the cover page’s public float or, with a *, a figure that was supplied."],
  };
  return [card(head, node), basisNote(answer)];
}

/** @param {Schema["CompanyFilings"]["items"][number]} filing */
const remarks = ({ counted, incomplete, model }) => [
  model ? !counted && badge("Not counted") : badge("Not scored", "warn"),
  incomplete && badge("Incomplete", "warn"),
];
