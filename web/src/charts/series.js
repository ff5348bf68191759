// What the charts share: series of points that each lead to their sentences.
import { countOf, parts } from "../core/facets.js";
import { evidenceLink } from "../core/scope.js";
import { countCell, table } from "../ui/table.js";
import { hoverText, literal } from "./plot.js";

/**
 * @typedef {object} Point
 * @property {number} x A year, or a row's place.
 * @property {string} label
 * @property {number | null | undefined} y
 * @property {string | false} [href]
 * @property {string} [wholeHref] Opens the sentences of all the series at this point.
 * @property {string | false} [note] Such as the number of filings behind a mean.
 */

/** @typedef {{name: string, color: string, cue: number, points: Point[]}} Series */
/** @typedef {{series: Series[], format: import("../core/format.js").Format, rowTitle: string, withTotals?: boolean}} Values */
/** @typedef {import("../core/facets.js").Facet} Facet */

/** Second cues beside colour. */
const SYMBOLS = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "triangle-down",
  "cross",
  "x",
  "star",
  "pentagon",
  "hourglass",
];
const PATTERNS = ["", "/", ".", "\\", "-", "x", "|"];

/** @param {{cue: number}} series */
export const symbolOf = ({ cue }) => SYMBOLS[cue % SYMBOLS.length];

/** @param {{cue: number}} series */
export const patternOf = ({ cue }) => PATTERNS[cue % PATTERNS.length];

/**
 * A series for each part of the facet that occurs.
 * @template {Schema["Breakdown"]} Row
 * @param {Facet} facet
 * @param {Row[]} rows
 * @param {(row: Row, count: number, key: string) => Omit<Point, "href"> & {evidence: Params}} point
 * @returns {Series[]}
 */
export function seriesBy(facet, rows, point) {
  const occurring = parts(facet).filter((part) => rows.some((row) => countOf(row, facet, part) > 0));
  return occurring.map((part) => ({
    ...part,
    points: rows.map((row) => {
      const count = countOf(row, facet, part);
      const { evidence, ...rest } = point(row, count, part.key);
      return {
        ...rest,
        href: count > 0 && evidenceLink({ ...evidence, [facet]: part.key }),
        wholeHref: evidenceLink(evidence),
      };
    }),
  }));
}

/**
 * What every trace has: its name, hover text and links.
 * @param {{name: string, points: (Point | undefined)[]}} series
 * @param {Values["format"]} format
 */
export const traceOf = ({ name, points }, format) => ({
  name: literal(name),
  hoverinfo: "text",
  hovertext: points.map((point) => (point ? hoverText(point.label, `${name}: ${format(point.y)}`, point.note) : "")),
  customdata: points.map((point) => point?.href || ""),
});

/** @param {Series[]} series */
export function rowsOf(series) {
  const byX = new Map(series.flatMap(({ points }) => points.map((point) => [point.x, point])));
  return [...byX.values()].sort((a, b) => a.x - b.x);
}

/** @type {(series: Series[], x: number) => number} */
export const totalAt = (series, x) =>
  series.reduce((sum, { points }) => sum + (points.find((point) => point.x === x)?.y ?? 0), 0);

/** @param {Values} values */
export function seriesTable({ series, format, rowTitle, withTotals }) {
  const rows = rowsOf(series);
  /** @type {import("../ui/table.js").Column<Point>[]} */
  const columns = series.map(({ name, points }) => ({
    title: name,
    cell: (row) => {
      const point = points.find(({ x }) => x === row.x);
      return countCell(format(point?.y), point?.href);
    },
  }));
  if (withTotals && series.length > 1) {
    const cell = (/** @type {Point} */ { x, wholeHref }) =>
      countCell(format(totalAt(series, x)), totalAt(series, x) > 0 && wholeHref);
    columns.push({ title: "All", cell });
  }
  const sharesNotes = series.every(({ points }) =>
    points.every((point, at) => point.note && point.note === rows[at].note),
  );
  const basis = sharesNotes && { title: "Based on", cell: (/** @type {Point} */ row) => row.note };
  return table("The chart's numbers", [{ title: rowTitle, cell: (row) => row.label }, ...columns, basis], rows).node;
}

/** Room for a legend under the chart. @type {(series: {name: string}[], width: number) => number} */
export function legendHeight(series, width) {
  const entries = series.map(({ name }) => 48 + 6.2 * name.length);
  const fitsOneRow = entries.reduce((sum, entry) => sum + entry, 0) < width;
  const perRow = Math.max(1, Math.floor(width / Math.max(...entries)));
  return 12 + 20 * (fitsOneRow ? 1 : Math.ceil(series.length / perRow));
}

/** Whole years, with gaps where there are none. @type {(rows: Point[], width: number) => {range: number[], dtick: number}} */
export function yearAxis(rows, width) {
  const [first, last] = [rows[0].x, rows[rows.length - 1].x];
  const dtick = [1, 2, 5, 10].find((step) => (step * (width - 50)) / (last - first + 1) > 40) ?? 20;
  const axis = { range: [first - 0.6, last + 0.6], dtick, tick0: 0, tickformat: "d", tickangle: 0, showgrid: false };
  return axis;
}

/**
 * Numbers beside the marks. As a trace they draw several times as fast as annotations would.
 * @param {{x: number, y: number, text: string}[]} labels
 * @param {"top center" | "middle right"} textposition
 * @param {import("./plot.js").Colors} colors
 */
export const labelTrace = (labels, textposition, { ink }) => ({
  mode: "text",
  x: labels.map(({ x }) => x),
  y: labels.map(({ y }) => y),
  text: labels.map(({ text }) => (textposition === "middle right" ? `\u00a0${text}` : text)),
  textposition,
  textfont: { size: 11.5, color: ink },
  cliponaxis: false,
  hoverinfo: "skip",
  showlegend: false,
});
