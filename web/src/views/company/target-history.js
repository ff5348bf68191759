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

  const { scope, baseline, measure, standing } = target;
  const weakened = target.years.filter(({ changes }) => changes.some(({ direction }) => direction === "weaker"));
  const terms = [scope, baseline && `from ${baseline}`, measure].filter(Boolean).join(" · ");
  return el(
    "li",
    "",
    el(
      "div",
      "row",
      el("h3", "", titleOf(target)),
      target.goals.map(goalBadge),
      el("span", "muted", capitalised(terms)),
      target.document !== "annual" && badge(DOCUMENT_NAMES[target.document]),
      weakened.length > 0 && badge(`Weakened in ${weakened.map(({ year }) => year).join(", ")}`, "bad", "down"),
      standing && standing !== "pursued" && badge(capitalised(standing), "info"),
    ),
    el("div", { class: "timeline", role: "group", "aria-label": "Years" }, marks),
    detail,
  );
}

/** @param {import("./targets.js").Target} target */
function titleOf({ topic, figure, deadline }) {
  const name = topic === "other" ? "Other target" : capitalised(topic.replace("_", " "));
  const amount = figure && figure.text.toLowerCase().replace("-", " ") !== name.toLowerCase() ? `: ${figure.text}` : "";
  return `${name}${amount}${deadline ? ` by ${deadline}` : ""}`;
}

/** @type {(year: Schema["TargetYear"], answer: Schema["Targets"]) => Child} */
function statement({ year, filing_id, sentence, lead_in, nearest, changes, deadline_passed }, { company, years }) {
  const quoted = sentence ?? nearest;
  const read = years.find((one) => filingOf(one, { filing_id }).id === filing_id);
  const filing = read && filingOf(read, quoted);
  const silence = [
    `The filing for ${year} does not state it.`,
    deadline_passed && " Its deadline had passed.",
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
