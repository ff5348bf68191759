import { HOW_TO_OPEN, rows } from "../../charts/bars.js";
import { figure } from "../../charts/figure.js";
import { here, link } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { divisionLook, FACET_NOTES, industryName } from "../../core/facets.js";
import { count, decimal, percent, precise } from "../../core/format.js";
import { evidenceLink, hasKinds, sampleScope } from "../../core/scope.js";
import { basisNote, noDisclosures, noFilings } from "../../ui/basis.js";
import { select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card, meter } from "../../ui/layout.js";
import { countCell, table } from "../../ui/table.js";
import { byClass, split } from "./totals.js";

/** @typedef {Schema["Industries"]["items"][number]} Industry */

const MOST_BARS = 25;
/** @type {import("../../ui/controls.js").Option[]} */
const LEVELS = [
  ["", "Divisions"],
  [2, "2-digit SIC"],
  [3, "3-digit SIC"],
  [4, "4-digit SIC"],
];

export async function industries() {
  const params = { ...sampleScope(), digits: here().params.digits };
  const answer = await get("/industries", { ...params, limit: 10_000 });
  if (answer.items.length === 0) return noFilings(answer);

  const all = answer.items.toSorted((a, b) => b.mean.disclosures - a.mean.disclosures);
  const top = all.slice(0, MOST_BARS);
  const place = (/** @type {Industry} */ row) => ({
    x: top.indexOf(row),
    label: industryName(row),
    evidence: scopeOf(row),
  });
  const { title, values, controls, note } = split(top, place);
  if (values.series.length === 0) return noDisclosures();
  const csv = () => csvButton("industries", "/industries", params);
  const head = {
    title: `${title}, by industry`,
    about: `Over all years in the range. ${HOW_TO_OPEN}`,
    controls: [controls, select("digits", "Level", LEVELS)],
    tools: csv(),
    notes: [
      note,
      all.length > top.length && `The chart has the ${MOST_BARS} with most per filing; the table below has all.`,
    ],
  };
  const summary = {
    title: "Industries side by side",
    about: "Normalised runs from 0 for the lowest mean to 1 for the highest",
  };
  return [
    figure(head, rows({ ...values, rowTitle: "Industry" })),
    !params.digits &&
      figure(
        { title: "Each industry’s share of each class", tools: csv(), notes: [FACET_NOTES.class] },
        shares(top, place),
      ),
    card({ ...summary, tools: csv() }, sideBySide(all)),
    basisNote(answer),
  ];
}

/** @param {Industry} industry */
const scopeOf = ({ code }) => ({ ...sampleScope(), industry: code });

/** A row a class, and so a series an industry. @type {(all: Industry[], place: import("./totals.js").Place<Industry>) => ReturnType<typeof rows>} */
function shares(all, place) {
  const classes = byClass(all, place, (industry) => industry.share.by_class);
  const series = all.map((industry, at) => ({
    ...divisionLook(industry.division),
    points: classes.map(({ name, points }, x) => ({ ...points[at], x, label: name, note: undefined })),
  }));
  return rows({ series, format: percent, rowTitle: "Class", tickformat: ".0%" });
}

/** @param {Industry[]} all */
const sideBySide = (all) =>
  table(
    "Industries",
    [
      {
        title: "Industry",
        cell: (row) => el("a", { class: "company", href: link(["market"], scopeOf(row)) }, industryName(row)),
      },
      { title: "Companies", minor: true, cell: (row) => count(row.companies) },
      { title: "Filings", cell: (row) => count(row.filings) },
      { title: "Disclosures", cell: (row) => countCell(count(row.disclosures), evidenceLink(scopeOf(row))) },
      { title: "Share", cell: (row) => percent(row.share.disclosures) },
      hasKinds() && { title: "Substance", cell: (row) => percent(row.substance_share) },
      { title: "Per filing", cell: (row) => decimal(row.mean.disclosures) },
      {
        title: "Normalised",
        cell: ({ normalised }) => [precise(normalised.disclosures), meter(normalised.disclosures ?? 0)],
      },
    ],
    all,
  ).node;
