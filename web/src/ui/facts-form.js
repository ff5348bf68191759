// A filing's facts, for storing a file that lacks some and for correcting a stored one.
import { el } from "../core/dom.js";
import { DOCUMENT_NAMES, nameOf } from "../core/format.js";
import { companyPicker } from "./company-picker.js";

/** @typedef {Partial<Record<keyof typeof FIELDS | "document", string>>} Facts Under the API's names. */

const FIELDS = {
  cik: { label: "CIK", props: { inputmode: "numeric" } },
  company: { label: "Company", props: {} },
  ticker: { label: "Ticker", props: {} },
  sic: { label: "SIC code", props: { inputmode: "numeric" } },
  year: { label: "Year that it covers", props: { inputmode: "numeric", pattern: "\\d{4}" } },
  title: { label: "Title", props: {} },
  form: { label: "Form", props: { placeholder: "10-K or 20-F" } },
  accession: { label: "Accession number", props: {} },
  period_end: { label: "Period end", props: { type: "date" } },
  filed: { label: "Filed", props: { type: "date" } },
};

/** @type {Record<"annual" | "others", (keyof typeof FIELDS)[]>} */
const ASKED = {
  annual: ["cik", "company", "ticker", "sic", "form", "accession", "period_end", "filed"],
  others: ["company", "year", "title", "filed"],
};

/** Several forms can be on the page at once. */
let made = 0;

/**
 * @param {Facts} facts
 * @param {Child} buttons
 * @param {(facts: Facts) => unknown} onSubmit Gets those that its kind of document has.
 */
export function factsForm(facts, buttons, onSubmit) {
  const kinds = Object.entries(DOCUMENT_NAMES).map(([value, name]) => el("option", { value }, name));
  const kind = el("select", { onchange: arrange }, kinds);
  const fields = Object.entries(FIELDS).map(([name, { label, props }]) => {
    const input = el("input", { name, autocomplete: "off", ...props });
    return { name: /** @type {keyof typeof FIELDS} */ (name), input, node: el("label", "field", label, input) };
  });
  /** @type {Schema["Company"] | undefined} */
  let picked;
  /** Those that the server has found the file to lack. */
  const lacking = new Set();

  const isAnnual = () => kind.value === "annual";
  const asked = () => fields.filter(({ name }) => ASKED[isAnnual() ? "annual" : "others"].includes(name));

  function arrange() {
    for (const field of fields) {
      field.node.hidden = field.input.disabled = !asked().includes(field);
      field.input.required =
        lacking.has(field.name) || (kind.value === "report" && ["company", "year"].includes(field.name));
    }
  }

  /** @type {(given: Facts, lacks?: keyof Facts) => void} */
  function fill(given, lacks) {
    lacking.add(lacks);
    for (const { name, input } of fields) input.value = given[name] ?? input.value;
    kind.value = given.document ?? kind.value;
    arrange();
  }

  /** @param {Schema["Company"]} company */
  function onPick(company) {
    picked = company;
    const { cik, tickers, sic } = company;
    fill({ cik: String(cik ?? ""), company: nameOf(company), ticker: tickers.join(), sic: String(sic ?? "") });
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const given = Object.fromEntries(asked().map(({ name, input }) => [name, input.value.trim()]));
    // Two companies can share a name.
    if (picked && !isAnnual() && given.company === nameOf(picked)) given.company = picked.id;
    onSubmit({ document: kind.value, ...given });
  }

  fill(facts);
  const picker = companyPicker({ label: "Pick a stored company", id: `facts-${++made}`, onPick });
  const node = el(
    "form",
    { class: "fields", onsubmit },
    el("label", "field", "Kind of document", kind),
    picker,
    fields.map((field) => field.node),
    el("div", "row end", buttons),
  );
  return { node, fill };
}
