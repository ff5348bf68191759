import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { industryName } from "../../core/facets.js";
import { count, counted, decimal, incompleteNote, percent, shortName, yearOf } from "../../core/format.js";
import { companyLink, evidenceLink, hasKinds, isOfReports, ofChosenYear, scope } from "../../core/scope.js";
import { basisNote, noDisclosures } from "../../ui/basis.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { heatMap } from "../../ui/heat-map.js";
import { card, delta, tile, tiles } from "../../ui/layout.js";
import { bothKinds } from "./both-kinds.js";
import { fetchFigures } from "./figures.js";
import { news } from "./news.js";
import { sentenceMap } from "./sentence-map.js";
import { summary } from "./summary.js";
import { fetchTargets } from "./targets.js";
import { trendFigure } from "./trend.js";
import { unscored } from "./unscored.js";

/** With no more than these, the two maps fit side by side. */
const FEW_YEARS = 3;
const ROWS = { goal: "Goals", theme: "Themes" };

/** @param {string} cik */
export async function overview(cik) {
  const params = { cik, ...scope() };
  const [trend, otherKind, map, peers, targets, figures] = await Promise.all([
    get("/companies/{cik}/trend", params),
    get("/companies/{cik}/trend", { ...params, document: isOfReports() ? "annual" : "report" }),
    get("/companies/{cik}/map", params),
    get("/companies/{cik}/peers", params),
    fetchTargets(cik),
    fetchFigures(cik),
  ]);
  const { company, years } = trend;
  if (years.length === 0) return unscored(trend);
  // A report has no sections, so such a filter would make it look silent.
  const [annual, report] = isOfReports() ? [otherKind, trend] : [trend, otherKind];
  const both = !params.section && !params.item && bothKinds({ annual, report });
  const lead = [headline(trend, peers), summary(trend, targets, figures)];
  if (years.every((year) => year.disclosures === 0)) return [lead, noDisclosures(), both, basisNote(trend)];

  const csv = () => csvButton(`${shortName(company)} trend`, "/companies/{cik}/trend", params);
  const columns = years.map((year) => ({
    title: yearOf(year),
    counts: year,
    evidence: { ...scope(), companies: company.id, year: year.year },
  }));
  const rows = hasKinds() ? chosen("rows", ROWS) : "goal";
  const byYear = {
    title: `${ROWS[rows]} by year`,
    about: rows === "goal" ? "A disclosure counts under each of its goals" : "Each disclosure has one theme",
    controls: hasKinds() && segments("rows", "Rows", ROWS),
    tools: csv(),
    notes: [incompleteNote(years)],
  };
  return [
    lead,
    el("div", "with-aside", trendFigure(trend, csv()), news(company, ofChosenYear(years).year)),
    both,
    el(
      "div",
      years.length > FEW_YEARS ? "stack" : "columns wide",
      card(byYear, heatMap(columns, rows)),
      sentenceMap(map, csvButton(`${shortName(company)} map`, "/companies/{cik}/map", params)),
    ),
    basisNote(trend),
  ];
}

/** The chosen year or else the latest, against the filing before. @type {(trend: Schema["CompanyTrend"], peers: Schema["Peers"]) => Child} */
function headline({ company, years }, peers) {
  const shown = ofChosenYear(years);
  const before = years.findLast(({ year }) => year < shown.year);
  /** @type {(field: "disclosures" | "per_1000_sentences" | "substance_share", format: typeof count) => Child} */
  const since = (field, format) => {
    const [now, then] = [shown[field], before?.[field]];
    return (
      before &&
      typeof now === "number" &&
      typeof then === "number" && [delta(now - then, format), ` since ${yearOf(before)}`]
    );
  };
  const evidence = { ...scope(), companies: company.id, year: shown.year };
  const rank = peers.years.find(({ year }) => year === shown.year);
  const options = years.toReversed().map((one) => /** @type {[number, string]} */ ([one.year, yearOf(one)]));
  const yearSelect = years.length > 1 && el("div", "row", select("year", "Counts of", options, { value: shown.year }));
  const all = tiles(
    tile({
      label: `Disclosures in ${yearOf(shown)}`,
      value: count(shown.disclosures),
      detail: since("disclosures", count) || "sentences that bear on a goal",
      href: shown.disclosures > 0 && evidenceLink(evidence),
    }),
    tile({
      label: "Per 1,000 sentences",
      value: decimal(shown.per_1000_sentences),
      detail: since("per_1000_sentences", decimal) || `of ${count(shown.sentences)} sentences`,
    }),
    hasKinds() &&
      tile({
        label: "Substance",
        value: percent(shown.substance_share),
        detail: "are actions, targets or results",
        href: !evidence.kind && evidenceLink({ ...evidence, kind: "action,target,result" }),
      }),
    tile({
      label: "Peer percentile",
      value: count(rank?.per_1000_sentences.percentile),
      detail: rankedAgainst(rank),
      href: companyLink(company, { tab: "peers", year: here().params.year }),
    }),
  );
  return [yearSelect, all];
}

/** @param {Schema["PeerYear"] | undefined} year */
function rankedAgainst(year) {
  if (!year || year.reason) return "too few peers to compare with";
  if (year.per_1000_sentences.percentile === null) return "neither it nor its peers have any";
  return `by rate, against ${counted(year.peers, "peer")} in ${industryName(year.group)}`;
}
