// The bar of filters above an analysis.
import { here, linkHere } from "../core/address.js";
import { el } from "../core/dom.js";
import { allParts, DIVISIONS, DOCUMENTS, FACETS, SECTIONS } from "../core/facets.js";
import { icon } from "../core/icons.js";
import { hasKinds, isOfReports, sampleScope, scope } from "../core/scope.js";
import { watchlists } from "../core/watchlists.js";
import { input, select } from "./controls.js";

/** @typedef {import("./controls.js").Option} Option */

/** @type {Option} */
export const ALL = ["", "All"];
let isOpen = false;

/** @param {import("../core/facets.js").Facet} facet */
function facetSelect(facet) {
  const options = allParts(facet).map(
    ({ key, name, meaning }) => /** @type {Option} */ ([key, meaning ? `${name}: ${meaning}` : name]),
  );
  return select(facet, FACETS[facet], [ALL, ...options]);
}

/** @type {(name: string, label: string, placeholder?: string | number | null, pattern?: string) => HTMLElement} */
export const yearInput = (name, label, placeholder, pattern = "\\d{4}") =>
  input(name, label, {
    inputmode: "numeric",
    pattern,
    title: "A year of four digits",
    placeholder: placeholder ?? "year",
    class: "year",
  });

/** @type {(first: Option[], value?: string) => HTMLElement} */
export const watchlistSelect = (first, value) =>
  select("watchlist", "Watchlist", [...first, ...watchlists.map((name) => /** @type {Option} */ ([name, name]))], {
    value,
  });

/** Counts take one kind, and lists all. @param {boolean} isList */
function documentSelect(isList) {
  const { other, ...counted } = DOCUMENTS;
  const options = isList ? [ALL, ...Object.entries(DOCUMENTS)] : Object.entries(counted);
  // Only an annual report has sections, and what was chosen among one kind's years may not be there in another's.
  const also = { section: null, item: null, against: null };
  return select("document", "Documents", options, { value: here().params.document ?? options[0][0], also });
}

/** @param {{manyCompanies?: boolean, isList?: boolean, ofSentences?: boolean}} [settings] Figures are no sentences. */
export function filters({ manyCompanies = false, isList = false, ofSentences = true } = {}) {
  const given = Object.entries(manyCompanies ? sampleScope() : scope()).filter(([, value]) => value);
  const { section, item, watchlist } = here().params;
  const hasSections = ofSentences && (!isOfReports() || Boolean(section || item));
  const usual = [
    documentSelect(isList),
    manyCompanies && select("industry", "Industry", [ALL, ...Object.entries(DIVISIONS)]),
    manyCompanies && (watchlists.length > 0 || Boolean(watchlist)) && watchlistSelect([ALL]),
    ofSentences && [
      facetSelect("goal"),
      hasKinds() && facetSelect("theme"),
      facetSelect("pillar"),
      hasKinds() && facetSelect("kind"),
    ],
    yearInput("from", "From"),
    yearInput("to", "To"),
  ];
  const further = [
    hasSections && select("section", "Section", [ALL, ...Object.entries(SECTIONS)]),
    hasSections && facetSelect("item"),
    ofSentences && facetSelect("class"),
    select(
      "method",
      "Method",
      [
        ["", "Standard"],
        ["paper", "Paper"],
      ],
      { also: { kind: null, theme: null } },
    ),
    select("year_basis", "Years", [
      ["", "Fiscal"],
      ["aligned", "Aligned"],
      ["filed", "Filed"],
    ]),
    input("as_of", "Filed by", { type: "date", min: "1993-01-01", max: "9999-12-31" }),
    manyCompanies && select("balanced", "Companies", [ALL, ["true", "With every year"]]),
  ];
  // A filter in force stays in sight.
  for (const control of further) if (control) control.classList.add("further");

  const flip = () => {
    isOpen = bar.classList.toggle("open");
    toggle.ariaExpanded = String(isOpen);
  };
  const toggle = el(
    "button",
    { id: "more-filters", class: "button small", "aria-expanded": String(isOpen), onclick: flip },
    icon("filter"),
    "Filters",
  );
  const cleared = Object.fromEntries(given.map(([name]) => [name, null]));
  const clear = given.length > 0 && el("a", { class: "button small quiet", href: linkHere(cleared) }, "Clear");
  const props = { class: isOpen ? "filters open" : "filters", role: "group", "aria-label": "Filters" };
  const bar = el("div", props, toggle, usual, further, clear);
  return bar;
}

/** Whether a filter narrows the filings that are counted, rather than their disclosures. */
export function narrowsFilings() {
  const { from, to, as_of, year_basis, industry, watchlist } = here().params;
  return Boolean(from || to || as_of || industry || watchlist || year_basis === "filed");
}
