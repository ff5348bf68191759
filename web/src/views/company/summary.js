// What a company's page leads with: its themes, targets and figures.
import { el } from "../../core/dom.js";
import { countOf, parts } from "../../core/facets.js";
import { count, counted, yearOf } from "../../core/format.js";
import { mainSeries } from "../../core/metrics.js";
import { companyLink, hasKinds, ofChosenYear, scope } from "../../core/scope.js";
import { cautions, furtherTerms, lastRetreats, lastStated, stillStated, WHAT_IS_A_TARGET } from "../../core/targets.js";
import { badge, card, delta } from "../../ui/layout.js";
import { retreatBadge } from "../../ui/statement.js";
import { disclosuresCell, table } from "../../ui/table.js";
import { figureCell, NO_FIGURES, restatedNote, seriesLabel } from "./figures.js";
import { progressCharts } from "./progress.js";
import { targetLink } from "./targets.js";

const MOST_ROWS = 8;
const MOST_TARGETS = 6;
const MOST_RETREATS = 3;
const MOST_CHARTS = 2;
/** A theme of fewer sentences comes and goes by chance. */
const MANY = 3;

/** @type {(trend: Schema["CompanyTrend"], targets: Schema["Targets"], figures: Schema["CompanyFigures"]) => Child} */
export function summary(trend, targets, figures) {
  const charted = stillStated(targets.items).filter(({ progress }) => !progress.missing);
  return [
    el("div", "columns filled", themesCard(trend), targetsCard(targets), figuresCard(figures)),
    progressCharts(charted.slice(0, MOST_CHARTS), figures),
  ];
}

/** @type {(company: Schema["Company"], tab: string, text: string) => HTMLElement} */
const tabButton = (company, tab, text) => el("a", { class: "button small", href: companyLink(company, { tab }) }, text);

/** @param {Schema["CompanyTrend"]} trend */
function themesCard({ company, years }) {
  if (!hasKinds()) return card({ title: "Themes" }, el("p", "muted", "The method paper does not tell themes."));
  const shown = ofChosenYear(years);
  const before = years.findLast(({ year }) => year < shown.year);
  const all = parts("theme")
    .map((theme) => ({ ...theme, amount: countOf(shown, "theme", theme) }))
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount);
  const gone = parts("theme").filter(
    (theme) => before && countOf(before, "theme", theme) >= MANY && countOf(shown, "theme", theme) === 0,
  );
  const { node } = table(
    "Themes",
    [
      { title: "Theme", cell: ({ name }) => el("div", "wrapping", name) },
      { title: yearOf(shown), cell: ({ amount, key }) => disclosuresCell(amount, company, shown.year, { theme: key }) },
      before !== undefined && {
        title: `Since ${yearOf(before)}`,
        cell: (theme) => delta(theme.amount - countOf(before, "theme", theme), count),
      },
    ],
    all.slice(0, MOST_ROWS),
  );
  const head = {
    title: "Themes",
    about: "What it says most about",
    notes: [
      all.length > MOST_ROWS && `The first ${MOST_ROWS} of ${all.length}. The map below has all, by year.`,
      gone.length > 0 && `None now, and several in ${before?.year}: ${gone.map(({ name }) => name).join(", ")}.`,
    ],
  };
  return card(head, all.length > 0 ? node : el("p", "muted", `No disclosures in ${shown.year}.`));
}

/** @param {Schema["Targets"]} targets */
function targetsCard({ company, items }) {
  const [stated, retreats] = [stillStated(items), lastRetreats(items)];
  /** @type {(target: Schema["TargetHistory"], ...remarks: Child[]) => Child} */
  const line = (target, ...remarks) =>
    el("li", "", el("a", { href: targetLink(company, target) }, target.title), el("div", "row footnote", remarks));
  // One that was weakened is both still stated and a retreat.
  const listed = retreats.slice(0, MOST_RETREATS);
  const others = stated.filter((target) => !listed.some((retreat) => retreat.target === target));
  const lines = [
    ...others.slice(0, MOST_TARGETS - listed.length).map((target) => {
      const when = `Stated in ${target.last_year}${target.document === "annual" ? "" : ", outside the annual report"}`;
      return line(
        target,
        lastStated(target)?.new && badge("New", "info"),
        target.standing === "achieved" && badge("Says it is achieved", "info"),
        [when, furtherTerms(target)].filter(Boolean).join(" · "),
      );
    }),
    ...listed.map(({ target, year, retreat }) => line(target, retreatBadge(retreat, year.year))),
  ];
  const head = {
    title: "Targets",
    about: items.length > 0 && `${count(stated.length)} in the latest filings, ${counted(retreats.length, "retreat")}`,
    tools: items.length > 0 && tabButton(company, "targets", `All ${count(items.length)}`),
    notes: cautions(listed.map(({ target }) => target)),
  };
  const none = items.length > 0 ? "Its latest filings state none." : `None was found. ${WHAT_IS_A_TARGET}`;
  return card(head, lines.length > 0 ? el("ul", "digest", lines) : el("p", "muted", none));
}

/** @param {Schema["CompanyFigures"]} figures */
function figuresCard({ company, items }) {
  if (items.length === 0) return card({ title: "Figures" }, el("p", "muted", NO_FIGURES));
  const latest = mainSeries(items)
    .slice(0, MOST_ROWS)
    .map(([figure]) => figure);
  const { node } = table(
    "Latest figures",
    [
      { title: "Metric", cell: (figure) => el("div", "wrapping", seriesLabel(figure)) },
      { title: "Year", cell: ({ year }) => year },
      { title: "Value", cell: (figure) => figureCell(company, figure) },
    ],
    latest,
  );
  const tools = tabButton(company, "figures", "By year");
  return card(
    {
      title: "Figures",
      about: scope().document ? "The latest that it reports" : "The latest, from any document",
      tools,
      notes: [restatedNote(latest)],
    },
    node,
  );
}
