// What a filing added, reworded and removed.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { asSentence, count, incompleteNote, nameOf, shortName, yearOf } from "../../core/format.js";
import { ofChosenYear, scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { ABOUT_CHANGES, changedSentence, STATUSES } from "../../ui/change.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card } from "../../ui/layout.js";
import { pagedList } from "../../ui/more.js";
import { filingOf } from "../../ui/source.js";
import { state } from "../../ui/states.js";
import { syncButton } from "../jobs/sync.js";
import { unscored } from "./unscored.js";

export const READERS_DIFFER =
  "Two versions of sdglens read these filings, and their differences would pass for the company’s edits. " +
  "Unless a job is reading the older one again now, fetch it or drop its file again.";

/** @param {string} cik */
export async function changes(cik) {
  // With no filing, the route for changes has only an error to give.
  const trend = await get("/companies/{cik}/trend", { cik, ...scope() });
  if (trend.years.length === 0) return unscored(trend);

  const status = chosen("status", { all: true, ...STATUSES });
  // A filter may have left out the years that were chosen.
  const { year } = ofChosenYear(trend.years);
  const against = trend.years.find((one) => one.year !== year && String(one.year) === here().params.against)?.year;
  const params = {
    cik,
    ...scope(),
    year,
    against,
    status: status === "all" ? "added,reworded,removed,unclear" : status,
  };
  const fetchPage = (cursor = "") => get("/companies/{cik}/changes", { ...params, limit: 40, cursor });
  const answer = await fetchPage();
  const { summary, against: earlier } = answer;
  const options = (/** @type {number[]} */ years) =>
    years.toReversed().map((one) => /** @type {[number, number]} */ ([one, one]));
  const yearSelect = select("year", "Filing", options(answer.years), { value: answer.year, also: { against: null } });
  const others = options(answer.years.filter((one) => one !== answer.year));
  const againstSelect = select("against", "Against", earlier ? others : [["", "Choose"], ...others], {
    value: earlier?.year ?? against ?? "",
  });
  if (!summary || !earlier) {
    const { company } = answer;
    const cause = answer.readers_differ
      ? state(
          "clock",
          "Not comparable yet",
          READERS_DIFFER,
          company.cik && syncButton(company.id, nameOf(company), "button"),
        )
      : state(
          "text",
          answer.years.length > 1 ? "No comparison" : "Too few filings to compare",
          asSentence(answer.reason),
        );
    return card({ title: "What changed", controls: others.length > 0 && [yearSelect, againstSelect] }, cause);
  }

  /** @type {(name: string, amount: number) => Child} */
  const label = (name, amount) => [name, " ", el("span", "muted", count(amount))];
  const statuses = Object.entries(STATUSES).map(([key, { name }]) => [key, label(name, summary[key])]);
  const all = label("All changes", summary.added + summary.reworded + summary.removed + summary.unclear);
  const head = {
    title: `What changed from ${yearOf(earlier)} to ${yearOf(answer)}`,
    about: ABOUT_CHANGES,
    controls: [yearSelect, againstSelect, segments("status", "Status", { all, ...Object.fromEntries(statuses) })],
    tools: csvButton(`${shortName(answer.company)} changes`, "/companies/{cik}/changes", params),
    notes: [
      incompleteNote([answer, earlier]),
      answer.consecutive === false && "These years are not consecutive, so a change may be of any year between them.",
    ],
  };
  /** @type {(source: Schema["YearFiling"]) => (sentence: Schema["ScoredSentence"]) => import("../../ui/source.js").Origin} */
  const origin = (source) => (sentence) => ({
    company: answer.company,
    year: source.year,
    filing: filingOf(source, sentence),
  });
  const origins = { earlier: origin(earlier), later: origin(answer) };
  const content =
    answer.items.length > 0
      ? await pagedList(answer, fetchPage, (item) => changedSentence(item, origins))
      : state("equal", "None", "No disclosure has this status.");
  return [card(head, content), basisNote(answer)];
}
