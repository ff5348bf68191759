// The sentences or rows that gave a company's figures, for the panel over a view.
import { get } from "../core/api.js";
import { el, fill } from "../core/dom.js";
import { nameOf } from "../core/format.js";
import { CHECK_FIGURES, seriesKey, seriesName, withUnit } from "../core/metrics.js";
import { badge } from "./layout.js";
import { passage } from "./passage.js";
import { state } from "./states.js";

/**
 * @param {Record<string, string | undefined>} params
 * @param {HTMLElement} head
 */
export async function figureSources({ companies: cik, series = "", ...params }, head) {
  const { company, items } = await get("/companies/{cik}/figures", { cik, ...params, limit: 10_000 });
  const figures = items.filter((figure) => series.split("|").includes(seriesKey(figure)));
  fill(head, el("h2", "", `Reported for ${params.year}`), el("p", "", el("b", "", nameOf(company))));
  if (figures.length === 0) return state("table", "No such figure", "No stored document gives it now.");

  /** @type {(figure: Schema["FiledFigure"], remark: Child) => Promise<Child>} */
  async function source(figure, remark) {
    const { value, unit, page, sentence_index: index, document_year: year } = figure;
    const filing = await get("/filings/{id}", { id: figure.filing_id });
    return el(
      "li",
      "",
      el("div", "row", el("h3", "", `${seriesName(figure)}: ${withUnit(value, unit)}`), remark),
      passage({ company, year, filing }, { index, page }, figure.text),
      figure.year_assumed && el("p", "footnote", "It is taken to be of its document’s year."),
    );
  }
  const sources = figures.flatMap((figure) => [
    source(figure, figure.restated && badge("Restated", "warn")),
    ...figure.restates.map((earlier) => source(earlier, badge("As given earlier"))),
  ]);
  return [el("ol", "quotes", await Promise.all(sources)), el("p", "footnote", CHECK_FIGURES)];
}
