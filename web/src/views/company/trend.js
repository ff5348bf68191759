import { columns, HOW_TO_OPEN, profile } from "../../charts/bars.js";
import { figure } from "../../charts/figure.js";
import { seriesBy } from "../../charts/series.js";
import { chosen } from "../../core/address.js";
import { FACET_NOTES, facets } from "../../core/facets.js";
import { count, decimal, incompleteNote, nameOf, yearOf } from "../../core/format.js";
import { scope } from "../../core/scope.js";
import { segments } from "../../ui/controls.js";

const MEASURES = { count: "Count", rate: "Per 1,000" };

/** @type {(trend: Schema["CompanyTrend"], csv: Child) => HTMLElement} */
export function trendFigure({ company, years }, csv) {
  const facet = chosen("by", facets("pillar"));
  const isRate = chosen("measure", MEASURES) === "rate";
  const isOneYear = years.length === 1;
  const series = seriesBy(facet, years, (year, amount) => ({
    x: year.year,
    label: yearOf(year),
    y: isRate ? (1000 * amount) / year.sentences : amount,
    evidence: { ...scope(), companies: company.id, year: year.year },
  }));
  const values = { series, format: isRate ? decimal : count, rowTitle: "Year" };
  const head = {
    title: `Disclosures ${isRate ? "per 1,000 sentences " : ""}${isOneYear ? `in ${yearOf(years[0])}` : "by year"}`,
    subject: nameOf(company),
    about: HOW_TO_OPEN,
    controls: [segments("by", "Split by", facets("pillar")), segments("measure", "Measure", MEASURES)],
    tools: csv,
    notes: [
      isOneYear && "A trend needs filings of two years or more.",
      years.some(({ year }, at) => year !== years[0].year + at) && "A gap is a year with no scored filing.",
      FACET_NOTES[facet],
      incompleteNote(years),
    ],
  };
  return figure(head, isOneYear ? profile(values) : columns({ ...values, withTotals: facet !== "goal" }));
}
