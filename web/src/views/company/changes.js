// What a filing added, reworded and removed.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { add, el, unseen } from "../../core/dom.js";
import { itemName } from "../../core/facets.js";
import { asSentence, count, incompleteNote, shortName, yearOf } from "../../core/format.js";
import { scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { edgarLink, segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { badge, card } from "../../ui/layout.js";
import { moreButton } from "../../ui/more.js";
import { inContext, tags } from "../../ui/sentence.js";
import { state } from "../../ui/states.js";
import { unscored } from "./unscored.js";

/** @type {Record<Schema["ChangeStatus"], {name: string, tone: string, symbol: import("../../core/icons.js").IconName}>} */
export const STATUSES = {
  added: { name: "Added", tone: "good", symbol: "plus" },
  reworded: { name: "Reworded", tone: "info", symbol: "pen" },
  removed: { name: "Removed", tone: "bad", symbol: "minus" },
  unchanged: { name: "Unchanged", tone: "", symbol: "equal" },
};

/** @param {string} cik */
export async function changes(cik) {
  // With no filing, the route for changes has only an error to give.
  const trend = await get("/companies/{cik}/trend", { cik, ...scope() });
  if (trend.years.length === 0) return unscored(trend);

  const status = chosen("status", { all: true, ...STATUSES });
  const { year, against } = here().params;
  const params = { cik, ...scope(), year, against, status: status === "all" ? "added,reworded,removed" : status };
  const fetchPage = (cursor = "") => get("/companies/{cik}/changes", { ...params, limit: 40, cursor });
  const answer = await fetchPage();
  const { summary, against: earlier } = answer;
  const options = (/** @type {number[]} */ years) =>
    years.toReversed().map((one) => /** @type {[number, number]} */ ([one, one]));
  const yearSelect = select("year", "Filing", options(answer.years), { value: answer.year, also: { against: null } });
  if (!summary || !earlier) {
    const tooFew = state("text", "Too few filings to compare", asSentence(answer.reason));
    return card({ title: "What changed", controls: answer.years.length > 1 && yearSelect }, tooFew);
  }

  /** @type {(name: string, amount: number) => Child} */
  const label = (name, amount) => [name, " ", el("span", "muted", count(amount))];
  const statuses = Object.entries(STATUSES).map(([key, { name }]) => [key, label(name, summary[key])]);
  const all = label("All changes", summary.added + summary.reworded + summary.removed);
  const head = {
    title: `What changed from ${yearOf(earlier)} to ${yearOf(answer)}`,
    about: "A disclosure that only moved is unchanged",
    controls: [
      yearSelect,
      select("against", "Against", options(answer.years.filter((one) => one !== answer.year)), { value: earlier.year }),
      segments("status", "Status", { all, ...Object.fromEntries(statuses) }),
    ],
    tools: csvButton(`${shortName(answer.company)} changes`, "/companies/{cik}/changes", params),
    notes: [incompleteNote([answer, earlier])],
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
function change({ status, before, after, diff, numbers_changed }, later, earlier) {
  // Of a pair, one may be no disclosure.
  const [sentence, source] = after?.disclosure || !before ? [after, later] : [before, earlier];
  if (!sentence) return null;
  const { name, tone, symbol } = STATUSES[status];
  const facts = [
    badge(name, tone, symbol),
    numbers_changed && badge("Numbers changed", "warn"),
    sentence.item && el("span", "", itemName(sentence.item)),
    el("span", "links", inContext(later.company, source.year, sentence), edgarLink(source.filing)),
  ];
  const text = status === "reworded" ? diff.map(segment) : sentence.text;
  return el("li", "", el("div", "source", facts), el("blockquote", status, text), tags(sentence));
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
