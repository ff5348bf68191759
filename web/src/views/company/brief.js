// One page to print: what a company pledges, reports and dropped, and how it stands among its peers. Each part has a
// most of rows and each row a most of lines, so that it fits whatever the company has.
import { here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { industryName } from "../../core/facets.js";
import { count, date, filingName, nameOf } from "../../core/format.js";
import { CHECK_FIGURES, mainSeries, seriesName, withUnit } from "../../core/metrics.js";
import { companyLink, filingLink } from "../../core/scope.js";
import {
  cautions,
  furtherTerms,
  lastRetreats,
  lastStated,
  progressText,
  RETREATS,
  revisionText,
  stillStated,
} from "../../core/targets.js";
import { isUnscored } from "../../ui/basis.js";
import { peerStanding } from "./brief-peers.js";
import { NO_FIGURES } from "./figures.js";
import { unscored } from "./unscored.js";

const MOST_PLEDGES = 6;
const MOST_RETREATS = 4;
const MOST_FIGURES = 7;

/** @typedef {(id: number, place: {index?: number | null, page?: number | null, section_label?: string | null}) => Child} Cite */

/** @param {string} cik */
export async function brief(cik) {
  // Paper outlives its address, so no filter narrows it unseen.
  const params = { cik, method: here().params.method };
  const all = { ...params, limit: 10_000 };
  const [company, filings, targets, figures, peers] = await Promise.all([
    get("/companies/{cik}", { cik }),
    get("/companies/{cik}/filings", all),
    get("/companies/{cik}/targets", all),
    get("/companies/{cik}/figures", all),
    get("/companies/{cik}/peers", params),
  ]);
  if (isUnscored(targets)) return unscored(targets);

  /** @type {Cite} */
  function cite(id, { index, page, section_label }) {
    const filing = filings.items.find((one) => one.id === id);
    if (!filing) return null;
    const place = [filing.year, page ? `p. ${page}` : section_label].filter(Boolean).join(", ");
    const name = [el("span", "", filingName(filing)), " ", el("span", "whole", place)];
    return el("a", { class: "cite", href: filingLink(filing, index) }, name);
  }
  const facts = [company.tickers[0], company.sic && industryName(company.industries[0]), readFrom(targets)];
  const notes = [
    "This is what the company says, as a model read it, and no rating of what it does.",
    ...cautions(targets.items),
    CHECK_FIGURES,
    targets.pending > 0 && "Some of its filings wait to be scored.",
    targets.left_out.length > 0 && "Some of its filings could not be compared, and are left out of the targets.",
    `By sdglens on ${date(new Date().toISOString())}, method ${targets.method}, model ${targets.models.join(", ")}.`,
  ];
  return [
    el(
      "div",
      "row end unprinted",
      el("a", { class: "button", href: companyLink(company) }, "Back to the company"),
      el("button", { class: "button primary", onclick: () => print() }, "Print"),
    ),
    el(
      "article",
      "card brief",
      el("header", "", el("h1", "", nameOf(company)), el("p", "muted", facts.filter(Boolean).join(" · "))),
      pledges(targets.items, cite),
      dropped(targets.items, cite),
      reported(figures.items, cite),
      part(
        "Among its peers",
        peerStanding(peers, cite),
        "Peers are compared by their annual reports, and none is stored.",
      ),
      el("p", "footnote", notes.filter(Boolean).join(" ")),
    ),
  ];
}

/** How recent the brief is. @param {Schema["Targets"]} targets */
function readFrom({ years }) {
  const latest = (/** @type {string} */ kind) => years.findLast(({ filing }) => filing.document === kind)?.year;
  const [annual, report] = [latest("annual"), latest("report")];
  return [annual && `Annual reports to ${annual}`, report && `Sustainability reports to ${report}`]
    .filter(Boolean)
    .join(" · ");
}

/** @typedef {{fact: Child, detail?: Child, source: Child}} Row */

/** @type {(title: string, rows: Row[], none: string, most?: number) => HTMLElement} */
function part(title, rows, none, most = rows.length) {
  const lines = rows.slice(0, most).map(({ fact, detail, source }) => el("li", "", el("p", "", fact), source, detail));
  return el(
    "section",
    { "aria-label": title },
    el(
      "h2",
      "",
      title,
      rows.length > most && el("span", "muted", ` ${most} of ${count(rows.length)}, the latest first`),
    ),
    lines.length > 0 ? el("ul", "", lines) : el("p", "muted", none),
  );
}

/** @type {(year: Schema["TargetYear"] | undefined, cite: Cite, remark?: Child) => Omit<Row, "fact">} */
const quoted = (year, cite, remark) => ({
  detail: [
    remark && el("p", "remark", remark),
    year?.sentence && el("blockquote", "", year.text ?? year.sentence.text),
  ],
  source: year?.sentence && cite(year.sentence.filing_id ?? year.filing_id, year.sentence),
});

/** With the sources of its two ends. @type {(target: Schema["TargetHistory"], cite: Cite) => Child} */
function progress(target, cite) {
  const { baseline, latest } = target.progress;
  if (!baseline || !latest) return null;
  const sources = [baseline, latest].map(({ figures: [{ filing_id, sentence_index, page }] }) => [
    " · ",
    cite(filing_id, { index: sentence_index, page }),
  ]);
  return [progressText(target), sources];
}

/** @type {(targets: Schema["TargetHistory"][], cite: Cite) => HTMLElement} */
function pledges(targets, cite) {
  const rows = stillStated(targets).map((target) => ({
    fact: [
      target.standing === "achieved" && "Says it is achieved · ",
      el("b", "", target.title),
      " ",
      el("span", "muted", furtherTerms(target)),
    ],
    ...quoted(lastStated(target), cite, progress(target, cite)),
  }));
  return part("What it pledges", rows, "No target was found in its latest filings.", MOST_PLEDGES);
}

/** @type {(targets: Schema["TargetHistory"][], cite: Cite) => HTMLElement} */
function dropped(targets, cite) {
  const rows = lastRetreats(targets).map(({ target, year, retreat }) => {
    const weaker = year.changes.filter(({ direction }) => direction === "weaker").map(revisionText);
    return {
      fact: [`${RETREATS[retreat]} in ${year.year} · `, el("b", "", target.title)],
      ...quoted(year.sentence ? year : lastStated(target, year.year), cite, weaker.join(" · ")),
    };
  });
  return part("What it weakened or no longer states", rows, "No retreat was found.", MOST_RETREATS);
}

/** @type {(figures: Schema["YearFigure"][], cite: Cite) => HTMLElement} */
function reported(figures, cite) {
  const rows = mainSeries(figures).map(([latest]) => ({
    fact: [`${seriesName(latest)}, ${latest.year}: `, el("b", "", withUnit(latest.value, latest.unit))],
    source: cite(latest.filing_id, { index: latest.sentence_index, page: latest.page }),
  }));
  return part("What it reports", rows, NO_FIGURES, MOST_FIGURES);
}
