// What all companies added, reworded and removed since the year before.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { sampleScope } from "../../core/scope.js";
import { basisNote, noFilings } from "../../ui/basis.js";
import { ABOUT_CHANGES, changedSentence } from "../../ui/change.js";
import { segments } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { yearInput } from "../../ui/filters.js";
import { badge, card } from "../../ui/layout.js";
import { pagedList } from "../../ui/more.js";
import { clearFilters, state } from "../../ui/states.js";
import { companyCell } from "../../ui/table.js";

const SHOWN = { removed: "Removed", added: "Added", reworded: "Reworded", unclear: "Unclear", all: "All" };

export const changesControls = () => [segments("status", "Status", SHOWN), yearInput("year", "Year", "any")];

export async function changes() {
  const [status, { year }] = [chosen("status", SHOWN), here().params];
  const params = { ...sampleScope(), year, status: status !== "all" && status, consecutive: true };
  const fetchPage = (cursor = "") => get("/changes", { ...params, limit: 25, cursor });
  const answer = await fetchPage();
  if (answer.models.length === 0 && !year) return noFilings(answer);

  const head = {
    title: "Changes from the year before",
    about: `The latest year first. ${ABOUT_CHANGES}`,
    controls: changesControls(),
    tools: csvButton("changes", "/changes", params),
    notes: ["A filing whose year before is not stored is left out. Its company’s page compares any two years."],
  };
  const content =
    answer.items.length > 0
      ? await pagedList(answer, fetchPage, change)
      : state("equal", "No such changes", "A change needs a company’s filings of two years in a row.", clearFilters());
  return [card(head, content), basisNote(answer)];
}

/** @param {Schema["MarketChanges"]["items"][number]} item */
function change(item) {
  const { company, year, against, filing } = item;
  /** The row names only the later filing in full. @type {(year: number) => (sentence: Schema["ScoredSentence"]) => import("../../ui/source.js").Origin} */
  const origin =
    (year) =>
    ({ filing_id }) => ({
      company,
      year,
      filing: filing_id && filing_id !== filing.id ? { id: filing_id, document: filing.document } : filing,
    });
  return changedSentence(item, { earlier: origin(against), later: origin(year) }, [
    companyCell(company, year, filing.document),
    el("b", "", `${against} to ${year}`),
    filing.incomplete && badge("Incomplete filing", "warn"),
  ]);
}
