import { legendHeight, rowsOf, seriesTable, symbolOf, traceOf, yearAxis } from "./series.js";

/** @typedef {{name: string, spans: {x: number, low: number, high: number}[]}} Band */

/**
 * A line a series over the years. It breaks where a year is missing.
 * @param {import("./series.js").Values & {tickformat?: string, band?: Band, withZero?: boolean}} values
 * @returns {import("./plot.js").Chart}
 */
export function lines({ tickformat, band, withZero = false, ...values }) {
  const rows = rowsOf(values.series);
  const years = Array.from({ length: rows[rows.length - 1].x - rows[0].x + 1 }, (_, at) => rows[0].x + at);
  return {
    height: (width) => (width < 600 ? 240 : 300) + legendHeight([...values.series, ...(band ? [band] : [])], width),
    table: () => seriesTable(values),
    draw(width, colors) {
      /** @type {object[]} */
      const data = values.series.map((series) => {
        const points = years.map((year) => series.points.find(({ x }) => x === year));
        return {
          ...traceOf({ name: series.name, points }, values.format),
          mode: "lines+markers",
          x: years,
          y: points.map((point) => point?.y ?? null),
          cliponaxis: false,
          line: { color: series.color, width: 2 },
          marker: {
            symbol: symbolOf(series),
            size: width / years.length < 20 ? 6 : 9,
            line: { color: colors.surface, width: 1 },
          },
        };
      });
      if (band) data.push(bandTrace(band, (0.6 * Math.min(width / years.length, 60) * years.length) / width));
      const yaxis = { rangemode: "tozero", tickformat, zeroline: withZero, zerolinecolor: colors.muted };
      return { data, layout: { xaxis: yearAxis(rows, width), yaxis, margin: { l: 8, r: 8, t: 12, b: 8 } } };
    },
  };
}

/** @type {(band: Band, width: number) => object} */
const bandTrace = ({ name, spans }, width) => ({
  type: "bar",
  name,
  x: spans.map(({ x }) => x),
  base: spans.map(({ low }) => low),
  y: spans.map(({ low, high }) => high - low),
  width,
  hoverinfo: "skip",
  marker: { color: "rgba(127, 138, 155, 0.22)" },
});

/**
 * For values from 0 to 1: a strip a series, where lines over one another would be a tangle.
 * @param {import("./series.js").Values} values
 * @returns {import("./plot.js").Chart}
 */
export function strips(values) {
  const lifted = (/** @type {number} */ at) => (values.series.length - 1 - at) * 1.3;
  const together = lines(values);
  return {
    height: () => 40 + 60 * values.series.length,
    table: together.table,
    draw(width, colors) {
      const { data, layout } = together.draw(width, colors);
      const apart = /** @type {{y: (number | null)[]}[]} */ (data).map((trace, at) => ({
        ...trace,
        y: trace.y.map((y) => (y === null ? y : y + lifted(at))),
      }));
      const ticks = {
        tickvals: values.series.map((_, at) => lifted(at)),
        ticktext: values.series.map(({ name }) => name),
      };
      const yaxis = { ...ticks, range: [-0.15, lifted(0) + 1.1], tickfont: { color: colors.ink } };
      return { data: apart, layout: { ...layout, yaxis, showlegend: false } };
    },
  };
}
