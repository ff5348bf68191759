// Disclosures against market value, in one year.
import { figure } from "../../charts/figure.js";
import { hoverText } from "../../charts/plot.js";
import { legendHeight, symbolOf } from "../../charts/series.js";
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { DIVISIONS, divisionLook } from "../../core/facets.js";
import { asSentence, count, decimal, dollars, nameOf, precise } from "../../core/format.js";
import { companyLink, evidenceLink, sampleScope, scope } from "../../core/scope.js";
import { basisNote, isUnscored, noFilings } from "../../ui/basis.js";
import { segments } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { yearInput } from "../../ui/filters.js";
import { card } from "../../ui/layout.js";
import { state } from "../../ui/states.js";
import { countCell, table } from "../../ui/table.js";
import { marketValuesNote } from "./size.js";

const MEASURES = { disclosures: "Disclosures", per_1000_sentences: "Per 1,000 sentences" };

/** @param {number} [year] The one shown. */
export const correlationControls = (year) => [
  yearInput("year", "Year", year),
  segments("measure", "Measure", MEASURES),
];

export async function correlation() {
  const params = { ...sampleScope(), year: here().params.year, measure: chosen("measure", MEASURES) };
  const answer = await get("/size/correlation", params);
  const { year, overall, points } = answer;
  if (!year || isUnscored(answer)) return noFilings(answer);

  const head = {
    title: `Disclosures against market value in ${year}`,
    about: "A mark for each company. Larger ones write longer filings, which the rate allows for",
    controls: correlationControls(year),
    notes: [marketValuesNote(answer.market_values)],
  };
  if (points.length === 0)
    return [card(head, state("chart", "Too few filings", asSentence(overall.reason))), basisNote(answer)];

  const tools = csvButton(`companies ${year}`, "/screen", { ...sampleScope(), year, sort: "market_value" });
  const pearson = { notes: ["p is two-tailed."], title: "Pearson’s r", about: "With ln(market value)" };
  return [
    el(
      "div",
      "with-aside",
      figure({ ...head, tools }, scatter(answer)),
      card({ ...pearson, tools: csvButton(`correlation ${year}`, "/size/correlation", params) }, coefficients(answer)),
    ),
    basisNote(answer),
  ];
}

/** @type {(answer: Schema["SizeCorrelation"]) => import("../../charts/plot.js").Chart} */
function scatter({ year, measure, points }) {
  const format = measure === "disclosures" ? count : decimal;
  const href = (/** @type {Schema["SizePoint"]} */ { id }) => evidenceLink({ ...scope(), companies: id, year });
  const divisions = [...new Set(points.map((point) => point.division))].sort();
  const data = divisions.map((division) => {
    const [own, look] = [points.filter((point) => point.division === division), divisionLook(division)];
    const describe = (/** @type {Schema["SizePoint"]} */ point) =>
      hoverText(
        nameOf(point),
        `${MEASURES[measure]}: ${format(point[measure])}`,
        `Market value: ${dollars(point.market_value.value)}`,
        point.incomplete && "The filing is incomplete",
      );
    return {
      name: look.name,
      mode: "markers",
      x: own.map((point) => point.market_value.value),
      y: own.map((point) => point[measure]),
      marker: { color: look.color, symbol: symbolOf(look), size: points.length > 1000 ? 5 : 9, opacity: 0.85 },
      cliponaxis: false,
      hoverinfo: "text",
      hovertext: own.map(describe),
      customdata: own.map(href),
    };
  });
  const tickvals = Array.from({ length: 14 }, (_, power) => 10 ** power);
  const xaxis = {
    type: "log",
    tickvals,
    ticktext: tickvals.map(dollars),
    title: { text: "Market value", standoff: 8 },
  };
  const yaxis = { rangemode: "tozero", title: { text: MEASURES[measure], standoff: 8 } };
  return {
    height: (width) => (width < 600 ? 320 : 400) + legendHeight(data, width),
    draw: () => ({ data, layout: { xaxis, yaxis } }),
    table: () =>
      table(
        "The chart's numbers",
        [
          {
            title: "Company",
            cell: (point) => el("a", { class: "company", href: companyLink(point, { year }) }, nameOf(point)),
          },
          { title: "Market value", cell: (point) => dollars(point.market_value.value) },
          { title: MEASURES[measure], cell: (point) => countCell(format(point[measure]), href(point)) },
        ],
        points.toSorted((a, b) => b.market_value.value - a.market_value.value),
      ).node,
  };
}

/** @param {Schema["SizeCorrelation"]} answer */
const coefficients = ({ overall, divisions }) =>
  table(
    "Correlations",
    [
      { title: "Industry", cell: (row) => el("div", "wrapping", row.name) },
      { title: "n", cell: (row) => count(row.n) },
      { title: "r", cell: (row) => el("span", { title: row.reason }, precise(row.r)) },
      { title: "p", cell: ({ p }) => (typeof p === "number" && p < 0.01 ? "<0.01" : precise(p)) },
    ],
    [{ name: el("b", "", "All"), ...overall }, ...divisions.map((row) => ({ name: DIVISIONS[row.division], ...row }))],
  ).node;
