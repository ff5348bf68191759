// Pledge against result: a target beside the figures that the company itself reports.
import { figure } from "../../charts/figure.js";
import { againstPath } from "../../charts/progress.js";
import { el } from "../../core/dom.js";
import { PALETTE } from "../../core/facets.js";
import { nameOf } from "../../core/format.js";
import { amount, figuresLink, seriesKey, seriesName, unitName } from "../../core/metrics.js";
import { lastStated, progressText } from "../../core/targets.js";
import { statement } from "../../ui/statement.js";

/** A chart for each target that has progress. @type {(targets: Schema["TargetHistory"][], figures: Schema["CompanyFigures"]) => HTMLElement} */
export const progressCharts = (targets, figures) =>
  el(
    "div",
    "columns wide",
    targets.map((target) => progressChart(target, figures)),
  );

/** @type {(target: Schema["TargetHistory"], figures: Schema["CompanyFigures"]) => Child} */
function progressChart(target, { company, items }) {
  const { baseline, latest, deadline, unit, target_value, path_value } = target.progress;
  if (!baseline || !latest || !deadline) return null;

  const reported = [baseline, ...between(baseline, latest, items), latest].map(({ year, value, figures }) => ({
    ...point(year, value),
    href: figuresLink(company, figures),
  }));
  const path = [
    reported[0],
    ...(latest.year < deadline ? [point(latest.year, path_value)] : []),
    point(deadline, target_value),
  ];
  const series = [
    { name: "Reported", color: PALETTE[2], cue: 0, points: reported },
    { name: "Straight path to the target", color: PALETTE[6], cue: 1, points: path },
  ];
  const measured = [latest.figures.map(seriesName).join(" plus "), unitName(unit)].filter(Boolean).join(", in ");
  const head = {
    title: `Pledge against result · ${target.title}`,
    subject: nameOf(company),
    about: `${measured}. ${progressText(target)}`,
    notes: [
      "This is reported progress, and no rating: the company need not have promised a straight path.",
      target.status === "not_restated" && `The target was last stated in ${target.last_year}.`,
      "Select a mark for its source.",
    ],
  };
  const stated = lastStated(target);
  const chart = againstPath(
    { series, format: (value) => amount(value, unit), rowTitle: "Year" },
    unit === "percent" ? "%" : "",
  );
  return figure(head, chart, stated && el("div", "statement", statement(target, stated, { company })));
}

/** @type {(year: number, y: number | null | undefined) => import("../../charts/series.js").Point} */
const point = (year, y) => ({ x: year, label: String(year), y });

/**
 * The API gives only the two ends. A year between them counts if it has each of the figures that they add up.
 * @type {(baseline: Schema["ProgressYear"], latest: Schema["ProgressYear"], all: Schema["YearFigure"][]) => Schema["ProgressYear"][]}
 */
function between(baseline, latest, all) {
  const keys = latest.figures.map(seriesKey);
  return Array.from({ length: latest.year - baseline.year - 1 }, (_, at) => baseline.year + 1 + at).flatMap((year) => {
    const figures = all.filter((one) => one.year === year && keys.includes(seriesKey(one)));
    const value = figures.reduce((sum, one) => sum + one.value, 0);
    return figures.length === keys.length ? [{ year, value, figures }] : [];
  });
}
