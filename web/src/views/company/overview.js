import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { count, decimal, incompleteNote, percent, shortName, yearOf } from "../../core/format.js";
import { companyLink, evidenceLink, hasKinds, scope } from "../../core/scope.js";
import { basisNote, noDisclosures } from "../../ui/basis.js";
import { csvButton } from "../../ui/download.js";
import { heatMap } from "../../ui/heat-map.js";
import { card, delta, tile, tiles } from "../../ui/layout.js";
import { news } from "./news.js";
import { sentenceMap } from "./sentence-map.js";
import { trendFigure } from "./trend.js";
import { unscored } from "./unscored.js";

/** With no more than these, the two maps fit side by side. */
const FEW_YEARS = 3;

/** @param {string} cik */
export async function overview(cik) {
  const params = { cik, ...scope() };
  const [trend, map, peers] = await Promise.all([
    get("/companies/{cik}/trend", params),
    get("/companies/{cik}/map", params),
    get("/companies/{cik}/peers", params),
  ]);
  const { company, years } = trend;
  if (years.length === 0) return unscored(trend);
  if (years.every((year) => year.disclosures === 0)) return [headline(trend, peers), noDisclosures(), basisNote(trend)];

  const csv = () => csvButton(`${shortName(company)} trend`, "/companies/{cik}/trend", params);
  const columns = years.map((year) => ({
    title: yearOf(year),
    counts: year,
    evidence: { ...scope(), companies: company.cik, year: year.year },
  }));
  const goals = { title: "Goals by year", about: "A disclosure counts under each of its goals", tools: csv() };
  return [
    headline(trend, peers),
    el("div", "with-aside", trendFigure(trend, csv()), news(company, params)),
    el(
      "div",
      years.length > FEW_YEARS ? "stack" : "columns wide",
      card({ ...goals, notes: [incompleteNote(years)] }, heatMap(columns)),
      sentenceMap(map, csvButton(`${shortName(company)} map`, "/companies/{cik}/map", params)),
    ),
    basisNote(trend),
  ];
}

/** The latest year, against the filing before. @type {(trend: Schema["CompanyTrend"], peers: Schema["Peers"]) => Child} */
function headline({ company, years }, peers) {
  const [latest, before] = [years[years.length - 1], years.at(-2)];
  /** @type {(field: "disclosures" | "per_1000_sentences" | "substance_share", format: typeof count) => Child} */
  const since = (field, format) => {
    const [now, then] = [latest[field], before?.[field]];
    return (
      before &&
      typeof now === "number" &&
      typeof then === "number" && [delta(now - then, format), ` since ${yearOf(before)}`]
    );
  };
  const evidence = { ...scope(), companies: company.cik, year: latest.year };
  const ranked = peers.years.findLast((year) => typeof year.per_1000_sentences.percentile === "number");
  return tiles(
    tile({
      label: `Disclosures in ${yearOf(latest)}`,
      value: count(latest.disclosures),
      detail: since("disclosures", count) || "sentences that bear on a goal",
      href: latest.disclosures > 0 && evidenceLink(evidence),
    }),
    tile({
      label: "Per 1,000 sentences",
      value: decimal(latest.per_1000_sentences),
      detail: since("per_1000_sentences", decimal) || `of ${count(latest.sentences)} sentences`,
    }),
    hasKinds() &&
      tile({
        label: "Substance",
        value: percent(latest.substance_share),
        detail: "are actions, targets or results",
        href: !evidence.kind && evidenceLink({ ...evidence, kind: "action,target,result" }),
      }),
    tile({
      label: `Peer percentile${ranked && ranked.year !== latest.year ? ` in ${ranked.year}` : ""}`,
      value: count(ranked?.per_1000_sentences.percentile),
      detail: ranked ? `by rate, against ${count(ranked.peers)} peers` : "too few peers to compare with",
      href: companyLink(company, "peers"),
    }),
  );
}
