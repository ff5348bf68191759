// Where a sentence comes from, and the ways back to it: the stored text, the original file and EDGAR.
import { send } from "../core/api.js";
import { el } from "../core/dom.js";
import { sectionName } from "../core/facets.js";
import { filingName } from "../core/format.js";
import { icon } from "../core/icons.js";
import { evidenceLink, filingLink, scope } from "../core/scope.js";
import { action } from "./controls.js";
import { save } from "./download.js";

/** @typedef {import("../core/format.js").CitedFiling} CitedFiling */
/** @typedef {{company: {id: string}, year: number, filing: CitedFiling}} Origin */
/** @typedef {Schema["Place"] & {index?: number | null, class?: string | null}} Located A row of a table has no index. */

/** Without an accession number, the API's address is only that of a list of filings. @param {CitedFiling} filing */
export const edgarLink = ({ accession, url }) =>
  accession && el("a", { class: "outside", href: url, target: "_blank", rel: "noreferrer" }, "EDGAR", icon("outside"));

/** It is fetched, as a plain link could not carry the API key. @param {CitedFiling} filing */
async function fetchOriginal({ id }) {
  const response = await send("/filings/{id}/original", { id });
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1] ?? `filing-${id}`;
  return held(name, await response.blob(), name.endsWith(".pdf"));
}

/** Gives a file an address in this browser. @param {string} name @param {Blob} content @param {boolean} isPdf */
function held(name, content, isPdf) {
  // Nothing else may show in a tab: a filing's HTML would run there as one of our own pages.
  const file = new Blob([content], { type: isPdf ? "application/pdf" : "application/octet-stream" });
  return { name, isPdf, href: URL.createObjectURL(file) };
}

/** @param {Schema["Filing"]} filing */
export const originalButton = (filing) =>
  filing.has_original &&
  action("button", [icon("download"), "Original"], () =>
    fetchOriginal(filing).then(({ href, name }) => save(href, name)),
  );

/** Opens the original at that page. @type {(filing: CitedFiling, page: number) => Child} */
export const pageLink = (filing, page) =>
  filing.has_original === false ? el("span", "", `Page ${page}`) : pageButton(page, () => fetchOriginal(filing));

/** The same for a PDF that was dropped, and is not stored. @type {(name: string, file: Blob, page: number) => Child} */
export const droppedPageLink = (name, file, page) => pageButton(page, async () => held(name, file, true));

/** @type {(page: number, original: () => Promise<ReturnType<typeof held>>) => Child} */
function pageButton(page, original) {
  return action({ class: "link outside", title: "Open the original" }, [`Page ${page}`, icon("outside")], async () => {
    const { href, name, isPdf } = await original();
    // A browser may have no viewer, or refuse a tab that comes long after the click.
    const tab = isPdf && navigator.pdfViewerEnabled && open(`${href}#page=${page}`);
    if (!tab) return save(href, name);
    // The file is held in memory for as long as the tab may load it again.
    const release = () => (tab.closed ? URL.revokeObjectURL(href) : setTimeout(release, 60_000));
    release();
  });
}

/** Opens a disclosure among its neighbours. @type {(origin: Origin, index: number) => string} */
export function contextLink({ company, year, filing }, index) {
  const { method, year_basis, as_of } = scope();
  const among = filing.document !== "annual" && { document: filing.document, filing: filing.id };
  return evidenceLink({ method, year_basis, as_of, companies: company.id, year, index, ...among });
}

/** The document and its section. @type {(filing: CitedFiling, place: Schema["Place"]) => Child} */
export const placeName = (filing, place) =>
  el("span", "", [filingName(filing), sectionName(place)].filter(Boolean).join(" · "));

/** @type {(origin: Origin, sentence: Located, settings?: {withContext?: boolean}) => HTMLElement} */
export const sourceLinks = (origin, { index, page, class: name }, { withContext = true } = {}) =>
  el(
    "span",
    "links",
    withContext && name && typeof index === "number" && el("a", { href: contextLink(origin, index) }, "In context"),
    el("a", { href: filingLink(origin.filing, index) }, "Document"),
    page && pageLink(origin.filing, page),
    edgarLink(origin.filing),
  );

/**
 * A year's reports are read as one text, and each sentence names its own.
 * @type {(year: Schema["YearFiling"], sentence?: {filing_id?: number | null} | null) => Schema["Filing"]}
 */
export const filingOf = ({ filing, further_filings }, sentence) =>
  further_filings.find(({ id }) => id === sentence?.filing_id) ?? filing;
