import { figure } from "../../charts/figure.js";
import { lines } from "../../charts/lines.js";
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { FACET_NOTES, FACETS, facets, industryName, PALETTE, parts } from "../../core/facets.js";
import { count, counted, decimal, incompleteNote, nameOf, shortName, yearOf } from "../../core/format.js";
import { evidenceLink, hasKinds, ofChosenYear, scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card, meter } from "../../ui/layout.js";
import { goalLabel } from "../../ui/sentence.js";
import { state } from "../../ui/states.js";
import { countCell, table } from "../../ui/table.js";
import { peerGroup } from "./peer-group.js";
import { unscored } from "./unscored.js";

const MEASURES = { per_1000_sentences: "Per 1,000 sentences", disclosures: "Count" };

const measure = () => chosen("measure", MEASURES);
const format = () => (measure() === "disclosures" ? count : decimal);

/** @param {string} cik */
export async function peers(cik) {
  const params = { cik, ...scope(), industry: here().params.industry };
  const [answer, { industries }] = await Promise.all([
    get("/companies/{cik}/peers", params),
    get("/companies/{cik}", { cik }),
  ]);
  const { company, years } = answer;
  if (years.length === 0) return unscored(answer);

  /** @type {import("../../ui/controls.js").Option[]} */
  const groups = industries.map((industry) => [industry.code, industryName(industry)]);
  const controls = [
    select("industry", "Peers", [["", "Closest group in each year"], ...groups]),
    segments("measure", "Measure", MEASURES),
  ];
  const ranked = years.filter((year) => !year.reason);
  if (ranked.length === 0) {
    const remedy =
      answer.pending > 0
        ? `The method ${answer.method} has yet to score ${counted(answer.pending, "filing")}.`
        : "Add companies of this industry.";
    const text =
      !company.sic && !params.industry
        ? "It has no SIC code, so its industry is not known."
        : `No year has two other companies of its industry. ${remedy}`;
    return [
      card({ title: "Among its peers", controls }, state("chart", "Too few filings to compare", text)),
      peerGroup(company, ofChosenYear(years), measure()),
    ];
  }
  const csv = () => csvButton(`${shortName(company)} peers`, "/companies/{cik}/peers", params);
  return [
    years.length > 1 ? overTime(answer, controls, csv()) : el("div", "row", controls),
    position(company, ranked, csv()),
    peerGroup(company, ofChosenYear(ranked), measure()),
    basisNote(answer),
  ];
}

/** @type {(answer: Schema["Peers"], controls: Child, tools: Child) => HTMLElement} */
function overTime({ company, years }, controls, tools) {
  const own = years.map((year) => ({
    x: year.year,
    label: yearOf(year),
    y: year[measure()].value,
    href: evidenceLink({ ...scope(), companies: company.id, year: year.year }),
  }));
  const median = years.map((year) => ({
    x: year.year,
    label: yearOf(year),
    y: year[measure()].median,
    note: year.group.code ? `${counted(year.peers, "peer")} in ${industryName(year.group)}` : "No peers",
    href:
      year.peers > 1 &&
      evidenceLink({ ...scope(), companies: year.group.companies.map(({ id }) => id).join(), year: year.year }),
  }));
  const spans = years.flatMap((year) => {
    const { q1: low, q3: high } = year[measure()];
    return typeof low === "number" && typeof high === "number" ? [{ x: year.year, low, high }] : [];
  });
  const series = [
    { name: shortName(company), color: PALETTE[0], cue: 0, points: own },
    { name: "Median of its peers", color: PALETTE[6], cue: 1, points: median },
  ];
  const about = measure() === "disclosures" ? "Disclosures in each filing" : "Disclosures per 1,000 sentences";
  const notes = [
    new Set(years.flatMap(({ group }) => group.code ?? [])).size > 1 &&
      "The group is wider in years with few close peers.",
    spans.length < years.length && "A year with fewer than two peers has no median.",
    incompleteNote(years),
  ];
  const chart = lines({
    series,
    format: format(),
    rowTitle: "Year",
    band: { name: "Middle half of its peers", spans },
  });
  return figure({ title: "Among its peers", subject: nameOf(company), about, controls, tools, notes }, chart);
}

/** @type {(company: Schema["Company"], years: Schema["PeerYear"][], tools: Child) => HTMLElement} */
function position(company, years, tools) {
  const year = ofChosenYear(years);
  const { item, ...charted } = facets("pillar");
  const splits = /** @type {typeof charted} */ (hasKinds() ? { ...charted, theme: FACETS.theme } : charted);
  const facet = chosen("by", splits);
  const evidence = { ...scope(), companies: company.id, year: year.year };
  const rows = [
    { name: el("b", "", "All disclosures"), color: undefined, evidence, ...year[measure()] },
    ...parts(facet).map(({ key, name, color }) => ({
      name: facet === "goal" ? goalLabel(key) : name,
      color,
      evidence: { ...evidence, [facet]: key },
      ...year[`by_${facet}`][key][measure()],
    })),
  ];
  const { node } = table(
    "Percentiles",
    [
      { title: splits[facet], cell: (row) => row.name },
      {
        title: shortName(company),
        cell: (row) => countCell(format()(row.value), Boolean(row.value) && evidenceLink(row.evidence)),
      },
      { title: "Peers’ median", minor: true, cell: (row) => decimal(row.median) },
      { title: "Middle half", minor: true, cell: (row) => `${decimal(row.q1)} to ${decimal(row.q3)}` },
      { title: "Percentile", cell: (row) => [count(row.percentile), meter((row.percentile ?? 0) / 100, row.color)] },
    ],
    rows,
  );
  const controls = [
    select(
      "year",
      "Year",
      years.toReversed().map((one) => [one.year, yearOf(one)]),
      { value: year.year },
    ),
    segments("by", "Split by", splits),
  ];
  const about = `The percentile is the share of its ${counted(year.peers, "peer")} that say less, with ties as half`;
  const notes = [
    rows.some((row) => row.percentile === null) &&
      "Where neither it nor any peer has a disclosure, there is no percentile.",
    FACET_NOTES[facet],
  ];
  return card({ title: `Position in ${yearOf(year)}`, about, controls, tools, notes }, node);
}
