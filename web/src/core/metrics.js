// Reported figures: their names, their units and the series that they form.
import { exact } from "./format.js";
import { evidenceLink, scope } from "./scope.js";

/** @typedef {Schema["PrintedFigure"]} Figure */

/** In the order in which they are listed. @type {Record<Schema["Metric"], string>} */
const METRICS = {
  scope_1: "Scope 1 emissions",
  scope_2: "Scope 2 emissions",
  scope_1_2: "Scope 1 and 2 emissions",
  scope_3: "Scope 3 emissions",
  renewable_share: "Renewable power",
  employees: "Employees",
  women_share: "Women in the workforce",
  union_share: "Staff in unions",
  turnover: "Staff turnover",
  injury_rate: "Recordable injury rate",
  emissions_intensity: "Emissions intensity",
};

/** @type {Record<Schema["FigureBasis"], string>} */
const BASES = { location: "location-based", market: "market-based", full_time: "full-time", voluntary: "voluntary" };

export const CHECK_FIGURES = "Figures are read by a model, which can take the wrong row of a PDF. Check the source.";

/** @param {Figure} figure */
export const seriesName = ({ metric, scopes, basis }) =>
  [METRICS[metric], scopes && `scope ${scopes}`, basis && BASES[basis]].filter(Boolean).join(", ");

/** Only figures with the same key can be compared. @param {Figure} figure */
export const seriesKey = ({ metric, basis, scopes, unit }) => [metric, basis, scopes, unit].join(":");

/** Empty where the metric's name or the number says it. @param {string | null | undefined} unit */
export const unitName = (unit) =>
  !unit || ["percent", "people", "rate"].includes(unit) ? "" : unit.replace("CO2e", "CO₂e");

/** @type {(value: number | null | undefined, unit: string | null | undefined) => string} */
export const amount = (value, unit) => exact(value) + (unit === "percent" ? "%" : "");

/** @type {typeof amount} */
export const withUnit = (value, unit) => `${amount(value, unit)} ${unitName(unit)}`.trim();

/** Each series, with its latest year first. @type {<One extends Figure>(figures: One[]) => One[][]} */
export function seriesOf(figures) {
  const order = (/** @type {Figure} */ { metric }) => Object.keys(METRICS).indexOf(metric);
  const keys = new Set(figures.toSorted((a, b) => order(a) - order(b)).map(seriesKey));
  const latestFirst = figures.toSorted((a, b) => (b.year ?? 0) - (a.year ?? 0));
  return [...keys].map((key) => latestFirst.filter((figure) => seriesKey(figure) === key));
}

/** For a summary: the most recent series of each metric, the most recent first. @type {typeof seriesOf} */
export function mainSeries(figures) {
  const all = seriesOf(figures).sort(([a], [b]) => (b.year ?? 0) - (a.year ?? 0));
  return all.filter(([{ metric }], at) => all.findIndex(([other]) => other.metric === metric) === at);
}

/** The address's filters that figures take. They have no goal, theme or section. */
export function figureScope() {
  const { document, method, year_basis, from, to, as_of } = scope();
  return { document, method, year_basis, from, to, as_of };
}

/** Opens the sentences or rows that gave one year's figures. @type {(company: {id: string}, figures: Figure[]) => string} */
export function figuresLink({ id }, figures) {
  const { from, to, ...params } = figureScope();
  return evidenceLink({ ...params, companies: id, year: figures[0].year, series: figures.map(seriesKey).join("|") });
}
