// The measured values that a company reports, by metric and year.
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { shortName } from "../../core/format.js";
import { amount, CHECK_FIGURES, figureScope, figuresLink, seriesName, seriesOf, unitName } from "../../core/metrics.js";
import { basisNote } from "../../ui/basis.js";
import { csvButton } from "../../ui/download.js";
import { card } from "../../ui/layout.js";
import { state } from "../../ui/states.js";
import { countCell, table } from "../../ui/table.js";
import { unscored } from "./unscored.js";

export const NO_FIGURES = "No value was found for emissions, renewable power, staff or safety.";

/** @param {string} cik */
export const fetchFigures = (cik) => get("/companies/{cik}/figures", { cik, ...figureScope(), limit: 10_000 });

/** With its unit, if that needs saying. @param {Schema["PrintedFigure"]} figure */
export const seriesLabel = (figure) => [seriesName(figure), " ", el("span", "muted", unitName(figure.unit))];

/** A value that opens its source. @type {(company: Schema["Company"], figure: Schema["YearFigure"]) => Child} */
export const figureCell = (company, figure) => [
  countCell(amount(figure.value, figure.unit), figuresLink(company, [figure])),
  figure.restated && "*",
];

/** @param {Schema["YearFigure"][]} figures */
export const restatedNote = (figures) =>
  figures.some(({ restated }) => restated) && "* An earlier document gave another value.";

/** @param {string} cik */
export async function figures(cik) {
  const answer = await fetchFigures(cik);
  const { company, items } = answer;
  if (answer.models.length === 0) return unscored(answer);
  if (items.length === 0) return [state("table", "No figures", NO_FIGURES), basisNote(answer)];

  const years = [...new Set(items.map(({ year }) => Number(year)))].sort((a, b) => b - a);
  /** @type {import("../../ui/table.js").Column<Schema["YearFigure"][]>[]} */
  const columns = years.map((year) => ({
    title: year,
    cell(series) {
      const figure = series.find((one) => one.year === year);
      return figure ? figureCell(company, figure) : el("span", "muted", "–");
    },
  }));
  const { node } = table(
    "Figures by year",
    [{ title: "Metric", cell: ([figure]) => el("div", "metric", seriesLabel(figure)) }, ...columns],
    seriesOf(items),
  );
  const head = {
    title: "Reported figures",
    about: "Select a value to read its sentence or row",
    tools: csvButton(`${shortName(company)} figures`, "/companies/{cik}/figures", { cik, ...figureScope() }),
    notes: [restatedNote(items), "A dash is a year for which none was found.", CHECK_FIGURES],
  };
  return [card(head, node), basisNote(answer)];
}
