import { figure } from "../../charts/figure.js";
import { lines } from "../../charts/lines.js";
import { chosen, here, link } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { DIVISIONS, facets, industryName, PALETTE, parts } from "../../core/facets.js";
import { asSentence, count, counted, decimal, incompleteNote, nameOf, shortName, yearOf } from "../../core/format.js";
import { companyLink, evidenceLink, scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card, meter } from "../../ui/layout.js";
import { goalLabel } from "../../ui/sentence.js";
import { state } from "../../ui/states.js";
import { countCell, table } from "../../ui/table.js";
import { unscored } from "./unscored.js";

const MEASURES = { per_1000_sentences: "Per 1,000 sentences", disclosures: "Count" };
const MOST_NAMED = 40;

const measure = () => chosen("measure", MEASURES);
const format = () => (measure() === "disclosures" ? count : decimal);

/** @param {string} cik */
export async function peers(cik) {
  const params = { cik, ...scope(), industry: here().params.industry };
  const answer = await get("/companies/{cik}/peers", params);
  const { company, group, years } = answer;
  if (years.length === 0) return unscored(answer);

  const ranked = years.filter((year) => typeof year.disclosures.percentile === "number");
  const controls = [groupSelect(company), segments("measure", "Measure", MEASURES)];
  if (ranked.length === 0) {
    const text = `${asSentence(group.reason?.split(";")[0] ?? years[years.length - 1].reason)} Choose a wider group, or add companies of this industry.`;
    return [
      card({ title: "Among its peers", controls }, state("chart", "Too few filings to compare", text)),
      members(answer),
    ];
  }
  const csv = () => csvButton(`${shortName(company)} peers`, "/companies/{cik}/peers", params);
  return [
    years.length > 1 ? overTime(answer, controls, csv()) : el("div", "row", controls),
    standings(company, ranked, csv()),
    members(answer),
    basisNote(answer),
  ];
}

/** @param {Schema["Company"]} company */
function groupSelect({ sic, division }) {
  const codes = sic ? [4, 3, 2].map((digits) => String(sic).padStart(4, "0").slice(0, digits)) : [];
  /** @type {import("../../ui/controls.js").Option[]} */
  const groups = codes.map((code) => [code, `SIC ${code}`]);
  return select("industry", "Peers", [["", "Closest group"], ...groups, [division, DIVISIONS[division]]]);
}

/** @type {(answer: Schema["Peers"], controls: Child, tools: Child) => HTMLElement} */
function overTime({ company, group, years }, controls, tools) {
  const own = years.map((year) => ({
    x: year.year,
    label: yearOf(year),
    y: year[measure()].value,
    href: evidenceLink({ ...scope(), companies: company.cik, year: year.year }),
  }));
  const others = group.companies.flatMap(({ cik }) => (cik === company.cik ? [] : [cik])).join();
  const median = years.map((year) => ({
    x: year.year,
    label: yearOf(year),
    y: year[measure()].median,
    note: counted(year.peers, "peer"),
    href: year.peers > 1 && evidenceLink({ ...scope(), companies: others, year: year.year }),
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
function standings(company, years, tools) {
  const year = years.find((one) => String(one.year) === here().params.year) ?? years[years.length - 1];
  const { item, ...splits } = facets("pillar");
  const facet = chosen("by", splits);
  const evidence = { ...scope(), companies: company.cik, year: year.year };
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
  const about = `The percentile is the share of its ${counted(year.peers, "peer")} that say less`;
  return card({ title: `Position in ${yearOf(year)}`, about, controls, tools }, node);
}

/** @param {Schema["Peers"]} answer */
function members({ company, group }) {
  const others = group.companies.filter(({ cik }) => cik !== company.cik);
  const href = link(["market", "screener"], { ...scope(), industry: group.code });
  const chips = others
    .slice(0, MOST_NAMED)
    .map((peer) => el("a", { class: "chip", href: companyLink(peer) }, nameOf(peer)));
  const about = `${industryName(group.code ?? company.division)}: ${counted(others.length, "other company", "other companies")}`;
  const tools = el("a", { class: "button small", href }, "Rank them all");
  return others.length > 0 && card({ title: "Peer group", about, tools }, el("div", "row", chips));
}
