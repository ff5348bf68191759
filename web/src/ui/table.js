import { linkHere } from "../core/address.js";
import { add, el } from "../core/dom.js";
import { count, nameOf } from "../core/format.js";
import { icon } from "../core/icons.js";
import { companyLink, evidenceLink, scope } from "../core/scope.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: Row) => Child} cell
 * @property {boolean} [text] It is set flush left, unlike a number. The first column always is.
 * @property {boolean} [minor] A phone leaves it out.
 * @property {string} [sort] The value of `sort` in the address that sorts by it.
 */

/** @typedef {{sort: string, order: string}} Sorting */

/**
 * The first column heads its row. `append` adds rows.
 * @template Row
 * @param {string} label
 * @param {(Column<Row> | false)[]} given
 * @param {Row[]} rows
 * @param {Sorting} [sorting]
 */
export function table(label, given, rows, sorting) {
  const columns = given.filter((column) => column !== false);
  const classes = columns.map(
    ({ text, minor }, at) => `${at > 0 && !text ? "number" : "text"}${minor ? " minor" : ""}`,
  );
  const body = el("tbody");
  /** @type {(column: Column<Row>, at: number, row: Row) => HTMLElement} */
  const cell = (column, at, row) => el(at ? "td" : "th", { class: classes[at], scope: !at && "row" }, column.cell(row));
  const append = (/** @type {Row[]} */ more) =>
    add(
      body,
      more.map((row) =>
        el(
          "tr",
          "",
          columns.map((column, at) => cell(column, at, row)),
        ),
      ),
    );
  append(rows);
  const head = el(
    "tr",
    "",
    columns.map((column, at) => heading(column, classes[at], sorting)),
  );
  return { node: scroller(label, el("table", "", el("thead", "", head), body)), append };
}

/** It takes the focus, so that a keyboard can scroll it. @type {(label: string, content: Child) => HTMLElement} */
export const scroller = (label, content) =>
  el("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, content);

/** @type {(column: {title: Child, sort?: string}, classes: string, sorting?: Sorting) => HTMLElement} */
function heading({ title, sort }, classes, sorting) {
  const props = { scope: "col", class: classes };
  if (!sort || !sorting) return el("th", props, title);
  const direction = sorting.sort === sort && (sorting.order === "asc" ? "ascending" : "descending");
  const href = linkHere({ sort, order: direction === "descending" && "asc" });
  const arrow = direction && icon(direction === "ascending" ? "up" : "down");
  return el("th", { ...props, "aria-sort": direction }, el("a", { id: `sort-${sort}`, href }, arrow, title));
}

/** Its page opens on that year, and on its reports if it was named for one. @type {(company: Schema["Company"], year?: number, document?: Schema["DocumentKind"]) => HTMLElement} */
export const companyCell = (company, year, document) =>
  el(
    "a",
    { class: "company", href: companyLink(company, { year, ...(document === "report" && { document }) }) },
    el("span", "", nameOf(company)),
    company.tickers[0] && [" ", el("span", "ticker", company.tickers[0])],
  );

/** A count that opens its sentences. @type {(text: string, href?: string | false) => Child} */
export const countCell = (text, href) => (href ? el("a", { class: "count", href }, text) : text);

/** A company's disclosures in one year. @type {(amount: number, company: {id: string}, year: number | null | undefined, filter?: Params) => Child} */
export const disclosuresCell = (amount, { id }, year, filter) =>
  countCell(count(amount), amount > 0 && evidenceLink({ ...scope(), companies: id, year, ...filter }));
