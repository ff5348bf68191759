import { seriesTable, traceOf, yearAxis } from "./series.js";

/**
 * Reported values, and a dashed line from the baseline to the target. The axis starts at zero, so that a small gap between
 * them does not look large.
 * @param {import("./series.js").Values} values The reported series, and then the path.
 * @param {string} ticksuffix
 * @returns {import("./plot.js").Chart}
 */
export const againstPath = (values, ticksuffix) => ({
  height: () => 250,
  table: () => seriesTable(values),
  draw(width) {
    const [reported, path] = values.series.map((series) => ({
      ...traceOf(series, values.format),
      mode: "lines+markers",
      x: series.points.map(({ x }) => x),
      y: series.points.map(({ y }) => y),
      cliponaxis: false,
      line: { color: series.color, width: 2 },
    }));
    const size = path.x.map((_, at) => (at === path.x.length - 1 ? 11 : 0));
    const data = [
      { ...path, line: { ...path.line, dash: "dash" }, marker: { symbol: "diamond", size, opacity: 1 }, legendrank: 2 },
      { ...reported, marker: { size: 9 }, legendrank: 1 },
    ];
    return {
      data,
      layout: { xaxis: yearAxis(values.series[1].points, width), yaxis: { rangemode: "tozero", ticksuffix } },
    };
  },
});
