// The ways in which disclosures are split up, with each part's name and colour.
import { here } from "./address.js";
import { goalOf, goals, themes } from "./goals.js";
import { hasKinds, isOfReports } from "./scope.js";

/** @typedef {{name: string, color: string, meaning?: string}} Look */
/** @typedef {Look & {key: string, cue: number}} Part `cue` picks its pattern or shape. */
/** @typedef {keyof typeof FACETS} Facet */

export const FACETS = { pillar: "Pillar", class: "Class", goal: "Goal", theme: "Theme", kind: "Kind", item: "Item" };

/** Distinct under colour blindness, and visible in both themes. */
export const PALETTE = "#12997a #e8a33d #3579c1 #d9622b #c878aa #62b5e5 #7f8a9b #8f6fd1 #9aa83a #a9744f".split(" ");
const [GREEN, AMBER, BLUE, RUST, PINK, SKY, GREY, VIOLET] = PALETTE;

/** @type {Record<Schema["Pillar"], Look>} */
const PILLARS = {
  environment: { name: "Environment", color: GREEN },
  social: { name: "Social", color: AMBER },
  governance: { name: "Governance", color: BLUE },
};

/** @type {Record<Schema["Class"], string>} */
export const CLASS_COLORS = { E: GREEN, S: AMBER, G: BLUE, ES: SKY, EG: RUST, SG: PINK, ESG: GREY };

/** `EG` is "environment and governance". @param {string} name */
export const classMeaning = (name) =>
  new Intl.ListFormat("en-GB").format(Object.keys(PILLARS).filter((pillar) => name.includes(pillar[0].toUpperCase())));

/** What a chart that is split this way must explain. @type {Partial<Record<Facet, string>>} */
export const FACET_NOTES = {
  goal: "A disclosure counts under each of its goals.",
  item: "The Items are a 10-K’s. Those of a 20-F count under the one on the same subject.",
  class: "A class names what a disclosure bears on: environment (E), social (S), governance (G), or several, as in EG.",
};

/** @type {Record<Schema["Kind"], Look>} */
const KINDS = {
  risk: { name: "Risk", color: RUST },
  context: { name: "Context", color: GREY },
  aspiration: { name: "Aspiration", color: AMBER },
  action: { name: "Action", color: GREEN },
  target: { name: "Target", color: BLUE },
  result: { name: "Result", color: VIOLET },
};

/** @type {Schema["Item"][]} */
// biome-ignore format: a row reads better than a column
const ITEMS = ["1", "1A", "1B", "1C", "2", "3", "4", "4A", "5", "6", "7", "7A", "8", "9", "9A", "9B", "9C", "10", "11", "12", "13", "14", "15", "16"];

/** The Items that hold most disclosures. @type {Record<string, string>} */
const ITEM_TITLES = { 1: "Business", "1A": "Risk factors", 3: "Legal proceedings", 7: "MD&A", 8: "Financials" };

/** The parts of an annual report, whatever its form calls them. @type {Record<Schema["Section"], string>} */
export const SECTIONS = {
  business: "Business",
  risk_factors: "Risk factors",
  properties: "Properties",
  legal_proceedings: "Legal proceedings",
  management_discussion: "MD&A",
  financial_statements: "Financials",
  governance: "Governance",
  other: "Other",
};

/** The form's own label first, as in "Item 3.D · Risk factors". @param {Schema["Place"]} place */
export const sectionName = ({ section, section_label }) =>
  [section_label, section && section !== "other" && SECTIONS[section]].filter(Boolean).join(" · ");

/** @type {Record<Schema["DocumentKind"], string>} */
export const DOCUMENTS = { annual: "Annual reports", report: "Sustainability reports", other: "Other documents" };

/** A value from the address may be none of the keys. @type {(names: Record<string, string>, key?: string | null) => string | undefined} */
const nameIn = (names, key) => Object.entries(names).find(([own]) => own === key)?.[1];

/** @type {Record<Schema["Division"], string>} */
export const DIVISIONS = {
  AGR: "Agriculture",
  MN: "Mining",
  CON: "Construction",
  MF: "Manufacturing",
  TCE: "Transport and utilities",
  WT: "Wholesale",
  RT: "Retail",
  FIR: "Finance",
  SRV: "Services",
  OTHER: "Other or unknown",
};

/** @param {{code?: string | null, name?: string | null}} industry A division, or a SIC code with the API's name for it. */
export const industryName = ({ code, name }) =>
  nameIn(DIVISIONS, code) ?? (name ? `${name} (SIC ${code})` : `SIC ${code}`);

/** The same in every chart. @param {Schema["Division"]} division */
export function divisionLook(division) {
  // From manufacturing on, as it is the largest and should have the plainest look.
  const codes = Object.keys(DIVISIONS);
  const cue = (codes.indexOf(division) - codes.indexOf("MF") + codes.length) % codes.length;
  return { name: DIVISIONS[division], color: PALETTE[cue], cue };
}

/** @param {string} item */
export const itemName = (item) =>
  item === "unknown" ? "No Item" : [`Item ${item}`, ITEM_TITLES[item]].filter(Boolean).join(" · ");

/** @type {Record<Facet, () => [string, Look][]>} */
const LOOKS = {
  pillar: () => Object.entries(PILLARS),
  class: () =>
    Object.entries(CLASS_COLORS).map(([name, color]) => [name, { name, color, meaning: classMeaning(name) }]),
  goal: () => goals.map(({ goal, name, color }) => [String(goal), { name: `${goal} ${name}`, color }]),
  theme: () => themes.map(({ theme, name, goal }) => [theme, { name, color: goalOf(goal).color }]),
  kind: () => Object.entries(KINDS),
  item: () => [...ITEMS, "unknown"].map((item, at) => [item, { name: itemName(item), color: PALETTE[at % 9] }]),
};

/** @type {(facet: Facet) => Part[]} */
export const allParts = (facet) => LOOKS[facet]().map(([key, look], cue) => ({ key, cue, ...look }));

/**
 * Those that the address's filter keeps. Under `goal=13` the API counts other goals too, where a sentence has both; no
 * filter lists those sentences, so they are left out.
 * @param {Facet} facet
 */
export function parts(facet) {
  const kept = here()
    .params[facet]?.toLowerCase()
    .split(/\s*,\s*/);
  return allParts(facet).filter((part) => kept?.includes(part.key.toLowerCase()) ?? true);
}

/**
 * The facets of the address's method and kind of document, with the usual one first.
 * @param {Facet} usual
 */
export function facets(usual) {
  // No chart can show 41 themes apart.
  const absent = ["theme", !hasKinds() && "kind", isOfReports() && "item"];
  const present = Object.entries(FACETS).filter(([facet]) => !absent.includes(facet));
  return /** @type {typeof FACETS} */ ({ [usual]: FACETS[usual], ...Object.fromEntries(present) });
}

/** @type {(counts: Schema["Breakdown"], facet: Facet, part: Part) => number} */
export const countOf = (counts, facet, part) => counts[`by_${facet}`][part.key] ?? 0;

/** A query's filters, for a heading. @param {Record<string, string | undefined>} params */
export function inWords(params) {
  const { year, from, to, industry, watchlist, method, document, section } = params;
  const facets = /** @type {Facet[]} */ (Object.keys(FACETS));
  const filters = facets.map((facet) => {
    const name = allParts(facet).find((part) => part.key === params[facet])?.name ?? params[facet];
    return name && (name.includes(FACETS[facet]) ? name : `${FACETS[facet]}: ${name}`);
  });
  const years = year ? [year] : [from && `From ${from}`, to && `To ${to}`];
  const all = [
    nameIn(DOCUMENTS, document),
    ...years,
    industry && industryName({ code: industry }),
    watchlist && `Watchlist: ${watchlist}`,
    ...filters,
    section && `Section: ${nameIn(SECTIONS, section) ?? section}`,
    method && `Method: ${method}`,
  ];
  return all.flatMap((text) => text || []);
}
