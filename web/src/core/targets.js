// A company's own targets: what to call their parts, and which to show first.
import { capitalised, signedPercent } from "./format.js";
import { withUnit } from "./metrics.js";

/** @typedef {Schema["TargetHistory"]} Target */

/** In the order in which a summary lists them. @type {Record<Schema["Topic"], string>} */
export const TOPICS = {
  net_zero: "Net zero",
  emissions: "Emissions",
  energy: "Energy",
  fuel: "Fuel",
  fleet: "Fleet",
  water: "Water",
  waste: "Waste",
  packaging: "Packaging",
  nature: "Nature",
  suppliers: "Suppliers",
  diversity: "Diversity",
  safety: "Safety",
  investment: "Investment",
  other: "Other",
};

/** The gravest first. @type {Record<Schema["Retreat"], string>} */
export const RETREATS = {
  withdrawn: "Withdrawn",
  no_longer_stated: "No longer stated",
  lower_figure: "Lower figure",
  later_deadline: "Later deadline",
  narrower_scope: "Narrower scope",
  weaker_measure: "Weaker measure",
  softer_wording: "Softer wording",
};

export const WHAT_IS_A_TARGET = "A target is a pledge of the company’s own, with a deadline or a figure.";
const SILENCE =
  "“No longer stated” is silence, not a withdrawal: the company may still hold the target, and publish it elsewhere.";

/** What a list of these targets must explain. @param {Target[]} targets */
export const cautions = (targets) => [
  targets.some(({ status }) => status === "not_restated") && SILENCE,
  targets.some(({ document, retreat }) => retreat && document !== "annual") &&
    "Sustainability reports word their targets freely, so take a retreat in one as a hint of where to read.",
];

/** Those that its title leaves out. @param {Schema["TargetTerms"]} terms */
export const furtherTerms = ({ scope, baseline, measure }) =>
  capitalised([scope, baseline && `baseline ${baseline}`, measure].filter(Boolean).join(" · "));

/** @param {Schema["Revision"]} revision */
export const revisionText = ({ term, before, after, direction }) =>
  `${capitalised(term)}: ${before ?? "none"} → ${after ?? "none"}${direction ? ` (${direction})` : ""}`;

/** The last year that states it, of those before `year`. @type {(target: Target, year?: number) => Schema["TargetYear"] | undefined} */
export const lastStated = ({ years }, year = Infinity) => years.findLast((one) => one.sentence && one.year < year);

/** Those in the latest filing of their kind: the most recent first, and then by topic. @param {Target[]} targets */
export function stillStated(targets) {
  const order = (/** @type {Target} */ { topic }) => Object.keys(TOPICS).indexOf(topic);
  const terms = (/** @type {Target} */ { figure, deadline }) => [figure, deadline].filter(Boolean).length;
  return targets
    .filter(({ status, standing }) => status !== "not_restated" && standing !== "withdrawn")
    .sort((a, b) => b.last_year - a.last_year || terms(b) - terms(a) || order(a) - order(b));
}

/**
 * Each target's last retreat: the latest first, and within a year the gravest.
 * @type {<One extends Target>(targets: One[]) => {target: One, year: Schema["TargetYear"], retreat: Schema["Retreat"]}[]}
 */
export function lastRetreats(targets) {
  const gravity = (/** @type {Schema["Retreat"]} */ retreat) => Object.keys(RETREATS).indexOf(retreat);
  const all = targets.flatMap((target) => {
    const year = target.years.findLast(({ retreat }) => retreat);
    return year?.retreat ? [{ target, year, retreat: year.retreat }] : [];
  });
  return all.sort((a, b) => b.year.year - a.year.year || gravity(a.retreat) - gravity(b.retreat));
}

/** Nothing, if the stored figures cannot be set against it. @param {Target} target */
export function progressText({ progress: { baseline, latest, unit, change, path_change, path_value } }) {
  if (!baseline || !latest) return undefined;
  // A share's change in percent would pass for one in points.
  if (unit === "percent") {
    const [from, to, path] = [baseline.value, latest.value, path_value].map((value) => withUnit(value, unit));
    return `Reported: ${from} in ${baseline.year} and ${to} in ${latest.year}, when a straight path stands at ${path}`;
  }
  const [reported, path] = [change, path_change].map(signedPercent);
  return `Reported: ${reported} from ${baseline.year} to ${latest.year}, when a straight path stands at ${path}`;
}
