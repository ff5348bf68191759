// One target: its terms, a mark a year, and the chosen year's sentence.
import { el, fill } from "../../core/dom.js";
import { capitalised, DOCUMENT_NAMES } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { badge } from "../../ui/layout.js";
import { goalBadge } from "../../ui/sentence.js";
import { filingOf, placeName, sourceLinks } from "../../ui/source.js";

/** @type {Record<Schema["TargetStatus"], {name: string, tone: string, symbol: import("../../core/icons.js").IconName}>} */
const STATUSES = {
  stated: { name: "Stated", tone: "good", symbol: "flag" },
  restated: { name: "Restated", tone: "good", symbol: "check" },
  changed: { name: "Changed", tone: "warn", symbol: "pen" },
  not_restated: { name: "Not restated", tone: "", symbol: "minus" },
};

/** @type {Record<Schema["Retreat"], string>} */
const RETREATS = {
  withdrawn: "Withdrawn",
  no_longer_stated: "No longer stated",
  lower_figure: "Lower figure",
  later_deadline: "Later deadline",
  narrower_scope: "Narrower scope",
  weaker_measure: "Weaker measure",
  softer_wording: "Softer wording",
};

/** @type {(target: import("./targets.js").Target, answer: Schema["Targets"]) => HTMLElement} */
export function targetHistory(target, answer) {
  const detail = el("div", { class: "statement", "aria-live": "polite" });
  const marks = target.years.map((year, at) => {
    const { name, tone, symbol } = STATUSES[year.status];
    const content = [el("span", `dot ${tone}`, icon(symbol)), el("b", "", year.year), " ", el("span", "", name)];
    return el("button", { onclick: () => show(at) }, content);
  });
  /** @param {number} shown */
  function show(shown) {
    for (const [at, mark] of marks.entries()) mark.ariaPressed = String(at === shown);
    fill(detail, statement(target.years[shown], answer));
  }
  show(target.years.findLastIndex((year) => year.sentence));

  const { scope, baseline, measure, standing, interim } = target;
  const retreat = target.years.findLast((year) => year.retreat && year.retreat === target.retreat);
  const terms = [scope, baseline && `from ${baseline}`, measure].filter(Boolean).join(" · ");
  return el(
    "li",
    "",
    el(
      "div",
      "row",
      el("h3", "", target.title),
      target.goals.map(goalBadge),
      el("span", "muted", capitalised(terms)),
      target.document !== "annual" && badge(DOCUMENT_NAMES[target.document]),
      retreat?.retreat && badge(`${RETREATS[retreat.retreat]} in ${retreat.year}`, "bad", "down"),
      standing === "achieved" && badge("Achieved", "info"),
      interim && badge(`Interim target: ${interim}`),
    ),
    el("div", { class: "timeline", role: "group", "aria-label": "Years" }, marks),
    detail,
  );
}

/** @type {(year: Schema["TargetYear"], answer: Schema["Targets"]) => Child} */
function statement(own, { company, years }) {
  const { year, filing_id, sentence, lead_in, nearest, moved_to, changes, deadline_passed } = own;
  const quoted = sentence ?? nearest;
  const read = years.find((one) => filingOf(one, { filing_id }).id === filing_id);
  const filing = read && filingOf(read, quoted);
  const silence = [
    `The filing for ${year} does not state it.`,
    deadline_passed && " Its deadline had passed.",
    moved_to && " A document of another kind does.",
    nearest && " The closest sentence:",
  ];
  return [
    el(
      "div",
      "stack tight",
      !sentence && el("p", "muted", silence),
      quoted && el("blockquote", "", lead_in && el("span", "neighbours", `${lead_in.text} `), quoted.text),
      el("div", "row", changes.map(revision)),
    ),
    quoted && filing && el("div", "source", placeName(filing, quoted), sourceLinks({ company, year, filing }, quoted)),
  ];
}

/** @param {Schema["Revision"]} revision */
function revision({ term, before, after, direction }) {
  const text = `${capitalised(term)}: ${before ?? "none"} → ${after ?? "none"}${direction ? ` (${direction})` : ""}`;
  return badge(text, direction ? { weaker: "bad", stronger: "good" }[direction] : "");
}
