// The filters in the address, under the API's own names.
import { here, link, linkHere, queryOf } from "./address.js";

/** What every analysis takes. */
export function scope() {
  const {
    document,
    method,
    year_basis,
    from,
    to,
    as_of,
    goal,
    theme,
    class: class_,
    pillar,
    kind,
    section,
    item,
  } = here().params;
  return { document, method, year_basis, from, to, as_of, goal, theme, class: class_, pillar, kind, section, item };
}

/** For a link to a view that counts. A list of sentences may be of kinds of document that no count takes. */
export function countScope() {
  const { document, ...rest } = scope();
  return { document: document === "annual" || document === "report" ? document : undefined, ...rest };
}

export const isOfReports = () => here().params.document === "report";

/** What an analysis of many companies takes. */
export function sampleScope() {
  const { industry, watchlist, balanced } = here().params;
  return { ...scope(), industry, watchlist, balanced };
}

/** The published method gives neither kinds nor themes. */
export const hasKinds = () => here().params.method !== "paper";

/**
 * A company's page, under the same filters.
 * @param {{id: string}} company
 * @param {{tab?: string, year?: string | number | null, document?: string, target?: string}} [at] The year is by default its latest.
 */
export const companyLink = (company, { tab, ...at } = {}) =>
  link(["companies", company.id, ...(tab ? [tab] : [])], { ...countScope(), ...at });

/** A stored document's page. @type {(filing: {id: number}, sentence?: number | null) => string} */
export const filingLink = ({ id }, sentence) => link(["filings", id], { method: here().params.method, sentence });

/** The one of the address's year, or else the last. @type {<Row extends {year: number}>(rows: Row[]) => Row} */
export const ofChosenYear = (rows) =>
  rows.find(({ year }) => String(year) === here().params.year) ?? rows[rows.length - 1];

/** Opens the sentences behind a count, over this view. @param {ParamsOf<"get", "/disclosures"> & {filing?: number, series?: string}} params */
export const evidenceLink = (params) => linkHere({ evidence: queryOf(params) });
