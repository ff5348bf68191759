// What the charts of years and of industries share: both are lists of totals.
import { seriesBy } from "../../charts/series.js";
import { chosen } from "../../core/address.js";
import { FACET_NOTES, facets } from "../../core/facets.js";
import { count, counted, decimal } from "../../core/format.js";
import { segments } from "../../ui/controls.js";

/** @type {Record<string, {name: string, title: string, format: typeof count, per: (totals: Schema["Totals"]) => number}>} */
const MEASURES = {
  mean: { name: "Per filing", title: "Disclosures per filing", format: decimal, per: (totals) => totals.filings },
  rate: {
    name: "Per 1,000",
    title: "Disclosures per 1,000 sentences",
    format: decimal,
    per: (totals) => totals.sentences / 1000,
  },
  total: { name: "Total", title: "All disclosures", format: count, per: () => 1 },
};

/** @param {Schema["Totals"]} totals */
export const basedOn = ({ filings, incomplete }) =>
  `${counted(filings, "filing")}${incomplete ? `, ${count(incomplete)} incomplete` : ""}`;

/** @template Row @typedef {(row: Row) => {x: number, label: string, evidence: Params}} Place */

/**
 * The rows, split and measured as the address says, and the controls for that.
 * @template {Schema["Totals"]} Row
 * @param {Row[]} rows
 * @param {Place<Row>} place
 */
export function split(rows, place) {
  const facet = chosen("by", facets("class"));
  const { title, format, per } = MEASURES[chosen("measure", MEASURES)];
  const series = seriesBy(facet, rows, (row, amount) => ({
    ...place(row),
    y: amount && amount / per(row),
    note: basedOn(row),
  }));
  const names = Object.fromEntries(Object.entries(MEASURES).map(([key, { name }]) => [key, name]));
  return {
    title,
    values: { series, format, withTotals: facet !== "goal" },
    controls: [segments("by", "Split by", facets("class")), segments("measure", "Measure", names)],
    note: FACET_NOTES[facet],
  };
}

/**
 * A series a class, of a measure that the API has worked out.
 * @template {Schema["Totals"]} Row
 * @param {Row[]} rows
 * @param {Place<Row>} place
 * @param {(row: Row) => Record<string, number | null>} values
 */
export const byClass = (rows, place, values) =>
  seriesBy("class", rows, (row, _, key) => ({ ...place(row), y: values(row)[key], note: basedOn(row) }));
