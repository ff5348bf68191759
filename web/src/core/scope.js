// The filters in the address, under the API's own names.
import { here, link, linkHere, queryOf } from "./address.js";

/** What every analysis takes. */
export function scope() {
  const { method, year_basis, from, to, as_of, goal, class: class_, pillar, kind, item } = here().params;
  return { method, year_basis, from, to, as_of, goal, class: class_, pillar, kind, item };
}

/** What an analysis of many companies takes. */
export function sampleScope() {
  const { industry, balanced } = here().params;
  return { ...scope(), industry, balanced };
}

/** The published method gives no kinds. */
export const hasKinds = () => here().params.method !== "paper";

/**
 * A company's page, under the same filters.
 * @param {{cik: number}} company
 * @param {{tab?: string, year?: string | number | null}} [at] The year to open it on; by default its latest.
 */
export const companyLink = (company, { tab, year } = {}) =>
  link(["companies", company.cik, ...(tab ? [tab] : [])], { ...scope(), year });

/** The one of the address's year, or else the last. @type {<Row extends {year: number}>(rows: Row[]) => Row} */
export const ofChosenYear = (rows) => rows.find(({ year }) => String(year) === here().params.year) ?? rows[rows.length - 1];

/** Opens the sentences behind a count, over this view. @param {ParamsOf<"get", "/disclosures">} params */
export const evidenceLink = (params) => linkHere({ evidence: queryOf(params) });
