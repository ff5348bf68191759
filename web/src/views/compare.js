// Companies side by side.
import { figure } from "../charts/figure.js";
import { lines } from "../charts/lines.js";
import { change, chosen, here, linkHere } from "../core/address.js";
import { get } from "../core/api.js";
import { el } from "../core/dom.js";
import { itemName, PALETTE, parts } from "../core/facets.js";
import {
  asSentence,
  count,
  decimal,
  incompleteNote,
  nameOf,
  percent,
  shortName,
  span,
  yearOf,
} from "../core/format.js";
import { icon } from "../core/icons.js";
import { evidenceLink, hasKinds, isOfReports, scope } from "../core/scope.js";
import { basisNote, noFilings } from "../ui/basis.js";
import { companyPicker } from "../ui/company-picker.js";
import { segments } from "../ui/controls.js";
import { csvButton } from "../ui/download.js";
import { filters } from "../ui/filters.js";
import { heatMap } from "../ui/heat-map.js";
import { card, delta, pageHead } from "../ui/layout.js";
import { goalLabel } from "../ui/sentence.js";
import { attempt, state } from "../ui/states.js";
import { companyCell, disclosuresCell, table } from "../ui/table.js";

/** @typedef {Schema["ComparedCompany"] & {latest: Schema["CompanyYear"]}} Compared */

const MEASURES = { disclosures: "Disclosures", per_1000_sentences: "Per 1,000 sentences" };
const FORMATS = { disclosures: count, per_1000_sentences: decimal, substance_share: percent };

/** @type {(company: Schema["Company"], year: {year: number}) => Params} */
const evidenceOf = ({ id }, { year }) => ({ ...scope(), companies: id, year });

const chosenIds = () => [...new Set(here().params.companies?.split(",").filter(Boolean))];

export async function compare() {
  const ids = chosenIds();
  const picker = companyPicker({
    label: "Add a company by name or ticker",
    id: "compare-finder",
    onPick: ({ id }) => change({ companies: [...chosenIds(), id].join() }),
  });
  // One that cannot be looked up still needs a chip, to be taken out by.
  const chips = ids.map(async (cik) => {
    const name = await get("/companies/{cik}", { cik }).then(nameOf, () => cik);
    const href = linkHere({ companies: ids.filter((other) => other !== cik).join() });
    return el("a", { class: "chip", href, "aria-label": `Remove ${name}` }, name, icon("close"));
  });
  const content =
    ids.length > 0
      ? [filters(), await attempt(() => comparison(ids))]
      : state("chart", "Choose companies to compare", "Add two or more, to see their trends and goals side by side.");
  return [pageHead("Compare", "Companies side by side"), el("div", "row", picker, await Promise.all(chips)), content];
}

/** @param {string[]} ids */
async function comparison(ids) {
  const params = { ...scope(), companies: ids.join() };
  const answer = await get("/compare", params);
  const scored = answer.companies.flatMap((one) => one.years.slice(-1).map((latest) => ({ ...one, latest })));
  if (scored.length === 0) return noFilings(answer);

  const csv = () => csvButton("comparison", "/compare", params);
  const absent = answer.companies.filter((one) => one.years.length === 0).map((one) => nameOf(one.company));
  const notes = [
    absent.length > 0 &&
      `No scored ${isOfReports() ? "sustainability" : "annual"} report in scope: ${absent.join("; ")}.`,
    incompleteNote(scored.map((one) => one.latest)),
  ];
  const columns = scored.map(({ company, latest }) => ({
    title: `${shortName(company)} ${yearOf(latest)}`,
    counts: latest,
    evidence: evidenceOf(company, latest),
  }));
  return [
    card({ title: "Latest filings", tools: csv(), notes }, latestTable(scored)),
    trends(scored, csv()),
    card({ title: "Goals", about: "In each company’s latest filing", tools: csv() }, heatMap(columns)),
    el("div", "columns", scored.map(moves)),
    basisNote(answer),
  ];
}

/** @param {Compared[]} companies */
const latestTable = (companies) =>
  table(
    "Latest filings",
    [
      { title: "Company", cell: (row) => companyCell(row.company) },
      { title: "Year", minor: true, cell: (row) => yearOf(row.latest) },
      { title: "Sentences", minor: true, cell: (row) => count(row.latest.sentences) },
      {
        title: "Disclosures",
        cell: ({ company, latest }) => disclosuresCell(latest.disclosures, company, latest.year),
      },
      { title: "Per 1,000", cell: (row) => decimal(row.latest.per_1000_sentences) },
      hasKinds() && { title: "Substance", cell: (row) => percent(row.latest.substance_share) },
      ...parts("pillar").map(({ key, name }) => ({
        title: name,
        cell: (/** @type {Compared} */ { company, latest }) =>
          disclosuresCell(latest.by_pillar[key], company, latest.year, { pillar: key }),
      })),
    ],
    companies,
  ).node;

/** @type {(companies: Compared[], tools: Child) => HTMLElement} */
function trends(companies, tools) {
  const measures = /** @type {Record<keyof typeof FORMATS, string>} */ (
    hasKinds() ? { ...MEASURES, substance_share: "Substance" } : MEASURES
  );
  const measure = chosen("measure", measures);
  const series = companies.map(({ company, years }, cue) => ({
    name: shortName(company),
    color: PALETTE[cue % PALETTE.length],
    cue,
    points: years.map((year) => ({
      x: year.year,
      label: String(year.year),
      y: year[measure],
      note: year.filing.incomplete && "The filing is incomplete",
      href: evidenceLink(evidenceOf(company, year)),
    })),
  }));
  const tickformat = measure === "substance_share" ? ".0%" : undefined;
  const controls = segments("measure", "Measure", measures);
  const head = {
    title: "Year by year",
    subject: measures[measure],
    about: "Select a mark to read its sentences",
    controls,
    tools,
  };
  return figure(head, lines({ series, format: FORMATS[measure], rowTitle: "Year", tickformat }));
}

/** @param {Compared} compared */
function moves({ company, moved, reason }) {
  const title = `What moved at ${shortName(company)}`;
  if (!moved) return card({ title }, el("p", "muted", asSentence(reason)));
  /** @type {(name: Child, move: Schema["Move"], filter: Params) => HTMLElement} */
  const line = (name, { change, after }, filter) => {
    const href = evidenceLink({ ...evidenceOf(company, { year: after > 0 ? moved.to : moved.from }), ...filter });
    return el("li", "", el("a", { href }, name, el("b", "", delta(change, count))));
  };
  const goals = moved.goals.map((move) => line(goalLabel(move.key), move, { goal: move.key }));
  const items = (isOfReports() ? [] : moved.items).map((move) => line(itemName(move.key), move, { item: move.key }));
  return card({ title, about: `Disclosures, ${span(moved.from, moved.to)}` }, el("ul", "tally", goals, items));
}
