import { literal } from "./plot.js";
import { labelTrace, legendHeight, patternOf, rowsOf, seriesTable, totalAt, traceOf, yearAxis } from "./series.js";

/** @typedef {import("./series.js").Values} Bars */
/** @typedef {import("./plot.js").Chart} Chart */

const WIDEST_BAR = 72;
export const HOW_TO_OPEN = "Select a part of a bar to read its sentences, or its total for all of them";

/** @type {(series: import("./series.js").Series, colors: import("./plot.js").Colors) => object} */
const marker = (series, { surface }) => ({
  color: series.color,
  line: { color: surface, width: 0.75 },
  pattern: { shape: patternOf(series), fillmode: "overlay", fgcolor: "#fff", fgopacity: 0.35, size: 6, solidity: 0.18 },
});

/**
 * An unseen bar under each total's label, at the end of its stack, which opens all of the stack's sentences.
 * @type {(bars: Bars, along: "x" | "y", room: number) => object[]}
 */
function totalLinks({ series, format, withTotals }, along, room) {
  if (!withTotals) return [];
  const totals = rowsOf(series).map((row) => ({ ...row, y: totalAt(series, row.x), href: row.wholeHref }));
  const length = (room - 1) * Math.max(...totals.map(({ y }) => y));
  const trace = {
    ...traceOf({ name: "All", points: totals }, format),
    type: "bar",
    orientation: along === "x" ? "h" : "v",
    [along]: totals.map(({ y }) => (y > 0 ? length : null)),
    [along === "x" ? "y" : "x"]: totals.map(({ x }) => x),
    marker: { color: "rgba(0, 0, 0, 0)" },
    showlegend: false,
  };
  return [trace];
}

/** With room for the labels. @type {(totals: number[], room: number) => number[]} */
const upTo = (totals, room) => [0, room * Math.max(...totals)];

/** A stack a year. @type {(bars: Bars) => Chart} */
export const columns = (bars) => ({
  height: (width) => (width < 600 ? 250 : 310) + legendHeight(bars.series, width),
  table: () => seriesTable(bars),
  draw(width, colors) {
    const rows = rowsOf(bars.series);
    const xaxis = yearAxis(rows, width);
    const yearWidth = (width - 50) / (xaxis.range[1] - xaxis.range[0]);
    const data = bars.series.map((series) => ({
      ...traceOf(series, bars.format),
      type: "bar",
      x: series.points.map((point) => point.x),
      y: series.points.map((point) => point.y),
      width: Math.min(0.76, WIDEST_BAR / yearWidth),
      marker: marker(series, colors),
    }));
    const totals = rows.map(({ x, label }) => {
      const y = totalAt(bars.series, x);
      const text = bars.format(y) + (label.endsWith("†") ? "†" : "");
      return { x, y, text };
    });
    const fit = bars.withTotals && totals.every(({ text }) => text.length * 6.5 + 3 < yearWidth);
    const labels = fit ? [labelTrace(totals, "top center", colors)] : [];
    return {
      data: [...data, ...totalLinks(bars, "y", 1.1), ...labels],
      layout: {
        barmode: "stack",
        xaxis,
        yaxis: {
          range: upTo(
            totals.map(({ y }) => y),
            1.1,
          ),
        },
      },
    };
  },
});

/** A stack a row, the first on top. @type {(bars: Bars & {tickformat?: string, withLegend?: boolean}) => Chart} */
export function rows({ withLegend = true, tickformat, ...bars }) {
  const all = rowsOf(bars.series);
  return {
    // plotly.js cuts off a legend that would take over half of the height.
    height: (width) =>
      Math.max(44 + 34 * all.length, withLegend && width < 600 ? 200 : 0) +
      (withLegend ? legendHeight(bars.series, width) : 0),
    table: () => seriesTable(bars),
    draw(width, colors) {
      const data = bars.series.map((series) => ({
        ...traceOf(series, bars.format),
        type: "bar",
        orientation: "h",
        x: series.points.map((point) => point.y),
        y: series.points.map((point) => point.x),
        width: 0.68,
        marker: marker(series, colors),
      }));
      const longest = Math.floor(width / 18);
      const ticktext = all.map(({ label }) =>
        literal(label.length > longest ? `${label.slice(0, longest - 1)}…` : label),
      );
      const range = [all[all.length - 1].x + 0.5, all[0].x - 0.5];
      const yaxis = {
        tickvals: all.map((row) => row.x),
        ticktext,
        range,
        showgrid: false,
        tickfont: { color: colors.ink },
      };
      const totals = all.map(({ x: y }) => {
        const x = totalAt(bars.series, y);
        return { x, y, text: bars.format(x) };
      });
      const labels = bars.withTotals ? [labelTrace(totals, "middle right", colors)] : [];
      const room = bars.withTotals ? 1 + 80 / width : 1;
      const xaxis = {
        tickformat,
        range: upTo(
          totals.map(({ x }) => x),
          room,
        ),
      };
      return {
        data: [...data, ...totalLinks(bars, "x", room), ...labels],
        layout: { barmode: "stack", xaxis, yaxis, showlegend: withLegend },
      };
    },
  };
}

/** For series of one point each, where a lone column would say little: a row a series. @type {(bars: Bars) => Chart} */
export function profile(bars) {
  const series = bars.series.map((one, x) => ({
    ...one,
    points: [{ ...one.points[0], x, label: one.name, wholeHref: one.points[0].href || undefined }],
  }));
  return { ...rows({ ...bars, series, withTotals: true, withLegend: false }), table: () => seriesTable(bars) };
}
