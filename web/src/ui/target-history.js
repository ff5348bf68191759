// One target: its terms, a mark a year, and the chosen year's sentence.
import { el, fill } from "../core/dom.js";
import { asSentence, DOCUMENT_NAMES } from "../core/format.js";
import { icon } from "../core/icons.js";
import { figuresLink } from "../core/metrics.js";
import { furtherTerms, progressText } from "../core/targets.js";
import { badge } from "./layout.js";
import { goalBadge } from "./sentence.js";
import { retreatBadge, statement } from "./statement.js";
import { companyCell } from "./table.js";

/** @type {Record<Schema["TargetStatus"], {name: string, tone: string, symbol: import("../core/icons.js").IconName}>} */
const STATUSES = {
  stated: { name: "Stated", tone: "good", symbol: "flag" },
  restated: { name: "Restated", tone: "good", symbol: "check" },
  changed: { name: "Changed", tone: "warn", symbol: "pen" },
  not_restated: { name: "Not restated", tone: "", symbol: "minus" },
};

/**
 * @param {Schema["TargetHistory"]} target
 * @param {import("./statement.js").Owner} owner
 * @param {{withCompany?: boolean, isSought?: boolean, kind?: string | false}} settings It opens on a retreat of that `kind`,
 * or else on its gravest.
 */
export function targetHistory(target, owner, { withCompany, isSought, kind }) {
  const detail = el("div", { class: "statement", "aria-live": "polite" });
  const marks = target.years.map((year, at) => {
    const { name, tone, symbol } = STATUSES[year.status];
    const content = [el("span", `dot ${tone}`, icon(symbol)), el("b", "", year.year), " ", el("span", "", name)];
    return el("button", { onclick: () => show(at) }, content);
  });
  /** @param {number} shown */
  function show(shown) {
    for (const [at, mark] of marks.entries()) mark.ariaPressed = String(at === shown);
    fill(detail, statement(target, target.years[shown], owner));
  }
  const retreat = target.years.findLast((year) => year.retreat && year.retreat === (kind || target.retreat));
  show(retreat ? target.years.indexOf(retreat) : target.years.findLastIndex((year) => year.sentence));

  const { standing, interim, progress, document, years } = target;
  const progressNote = progressText(target) ?? `Not set against reported figures: ${progress.reason}`;
  const sources =
    !progress.missing &&
    [progress.baseline, progress.latest].map(
      (one) => one && [" ", el("a", { href: figuresLink(owner.company, one.figures) }, `Source for ${one.year}`)],
    );
  return el(
    "li",
    isSought ? { id: "sought", tabindex: -1 } : {},
    withCompany && el("div", "", companyCell(owner.company, undefined, document)),
    el(
      "div",
      "row",
      el("h3", "", target.title),
      target.goals.map(goalBadge),
      el("span", "muted", furtherTerms(target)),
      document !== "annual" && badge(DOCUMENT_NAMES[document]),
      years[0].new && badge(`New in ${years[0].year}`, "info"),
      retreat?.retreat && retreatBadge(retreat.retreat, retreat.year),
      standing === "achieved" && badge("Says it is achieved", "info"),
      interim && badge(`Interim target: ${interim}`),
    ),
    el("div", { class: "timeline", role: "group", "aria-label": "Years" }, marks),
    detail,
    el("p", "footnote", asSentence(progressNote), sources),
  );
}
