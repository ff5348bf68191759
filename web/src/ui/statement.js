// What one year's filing says of a target, beside what was said before if that differs.
import { el } from "../core/dom.js";
import { filingLink } from "../core/scope.js";
import { lastStated, RETREATS, revisionText } from "../core/targets.js";
import { badge } from "./layout.js";
import { beforeAndAfter, passage } from "./passage.js";

/** @typedef {{company: Schema["Company"], filings?: Schema["Filing"][]}} Owner Its `filings` give the sources their names. */

/** Silence has a look of its own, as it claims less than the others. @type {(retreat: Schema["Retreat"], year: number) => HTMLElement} */
export function retreatBadge(retreat, year) {
  const text = `${RETREATS[retreat]} in ${year}`;
  return retreat === "no_longer_stated" ? badge(text, "warn", "minus") : badge(text, "bad", "down");
}

/** @type {(target: Schema["TargetHistory"], shown: Schema["TargetYear"], owner: Owner) => Child} */
export function statement(target, shown, { company, filings = [] }) {
  const filingOf = (/** @type {number} */ id) =>
    filings.find((filing) => filing.id === id) ?? { id, document: target.document };

  /** @param {Schema["TargetYear"]} own */
  function words({ year, filing_id, text, sentence, lead_in, nearest, moved_to, deadline_passed, retreat }) {
    /** @type {(quoted: Schema["ScoredSentence"], text: Child) => Child} */
    const quote = (quoted, text) =>
      passage({ company, year, filing: filingOf(quoted.filing_id ?? filing_id) }, quoted, text);
    if (sentence)
      return quote(sentence, [lead_in && el("span", "neighbours", `${lead_in.text} `), withPart(sentence.text, text)]);
    const silence = [
      ["It was not found in ", el("a", { href: filingLink({ id: filing_id }) }, `the filing for ${year}`), "."],
      retreat && " The company may still hold it.",
      deadline_passed && " Its deadline had passed.",
      moved_to && " A document of another kind states it.",
      nearest && " The closest sentence:",
    ];
    return [el("p", "muted", silence), nearest && quote(nearest, el("span", "neighbours", nearest.text))];
  }

  const before = (shown.retreat || shown.status === "changed" || !shown.sentence) && lastStated(target, shown.year);
  return [
    before ? beforeAndAfter(words(before), words(shown)) : words(shown),
    el("div", "row", shown.changes.map(revision)),
  ];
}

/** A sentence may hold several targets, so the rest of it stands back. @type {(whole: string, part?: string | null) => Child} */
function withPart(whole, part) {
  const at = part ? whole.indexOf(part) : -1;
  if (!part || at < 0) return whole;
  return [el("span", "neighbours", whole.slice(0, at)), part, el("span", "neighbours", whole.slice(at + part.length))];
}

/** @param {Schema["Revision"]} revision */
function revision(revision) {
  const { direction } = revision;
  return badge(revisionText(revision), direction ? { weaker: "bad", stronger: "good" }[direction] : "");
}
