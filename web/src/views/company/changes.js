// What a filing added, reworded and removed.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { add, el, unseen } from "../../core/dom.js";
import { asSentence, count, incompleteNote, nameOf, shortName, yearOf } from "../../core/format.js";
import { ofChosenYear, scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { badge, card } from "../../ui/layout.js";
import { moreButton } from "../../ui/more.js";
import { tags } from "../../ui/sentence.js";
import { filingOf, placeName, sourceLinks } from "../../ui/source.js";
import { state } from "../../ui/states.js";
import { syncButton } from "../jobs/sync.js";
import { unscored } from "./unscored.js";

/** @type {Record<Schema["ChangeStatus"], {name: string, tone: string, symbol: import("../../core/icons.js").IconName}>} */
export const STATUSES = {
  added: { name: "Added", tone: "good", symbol: "plus" },
  reworded: { name: "Reworded", tone: "info", symbol: "pen" },
  removed: { name: "Removed", tone: "bad", symbol: "minus" },
  unclear: { name: "Unclear", tone: "", symbol: "text" },
  unchanged: { name: "Unchanged", tone: "", symbol: "equal" },
};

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
    about: "A disclosure that only moved is unchanged. An unclear pair may be a rewrite, or two statements",
    controls: [yearSelect, againstSelect, segments("status", "Status", { all, ...Object.fromEntries(statuses) })],
    tools: csvButton(`${shortName(answer.company)} changes`, "/companies/{cik}/changes", params),
    notes: [
      incompleteNote([answer, earlier]),
      answer.consecutive === false && "These years are not consecutive, so a change may be of any year between them.",
    ],
  };
  const list = el("ol", "quotes");
  const append = (/** @type {typeof answer.items} */ items) =>
    add(
      list,
      items.map((item) => change(item, answer, earlier)),
    );
  const content =
    answer.items.length > 0 ? append(answer.items) : state("equal", "None", "No disclosure has this status.");
  return [card(head, content, await moreButton(answer, fetchPage, append)), basisNote(answer)];
}

/** @type {(item: Schema["Changes"]["items"][number], later: Schema["Changes"], earlier: Schema["YearFiling"]) => Child} */
function change({ status, before, after, successor, diff, numbers_changed }, later, earlier) {
  // Of a pair, one may be no disclosure.
  const [sentence, source] = after?.disclosure || !before ? [after, later] : [before, earlier];
  if (!sentence) return null;
  const { name, tone, symbol } = STATUSES[status];
  const filing = filingOf(source, sentence);
  const facts = [
    badge(name, tone, symbol),
    numbers_changed && badge("Numbers changed", "warn"),
    placeName(filing, sentence),
    sourceLinks({ company: later.company, year: source.year, filing }, sentence),
  ];
  const dated = (/** @type {number} */ year, text = "") => el("p", "", el("span", "muted", `${year}: `), text);
  const whole =
    status === "unclear" ? [dated(earlier.year, before?.text), dated(later.year, after?.text)] : sentence.text;
  const text = status === "reworded" ? diff.map(segment) : whole;
  const closest = successor && el("p", "muted", `The closest sentence in ${later.year}: ${successor.text}`);
  return el("li", "", el("div", "source", facts), el("blockquote", status, text), closest, tags(sentence));
}

/** Few screen readers tell of `ins` and `del` by themselves. @param {Schema["Segment"]} segment */
function segment({ op, text }) {
  if (op === "equal") return text;
  return el(
    op === "insert" ? "ins" : "del",
    "",
    unseen(op === "insert" ? "[added: " : "[removed: "),
    text,
    unseen("]"),
  );
}
