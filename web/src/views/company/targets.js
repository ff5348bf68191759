// A company's own targets, each followed through its filings.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { count, shortName } from "../../core/format.js";
import { companyLink, scope } from "../../core/scope.js";
import { cautions, WHAT_IS_A_TARGET } from "../../core/targets.js";
import { basisNote } from "../../ui/basis.js";
import { segments } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card, notice } from "../../ui/layout.js";
import { state } from "../../ui/states.js";
import { targetHistory } from "../../ui/target-history.js";
import { fetchFigures } from "./figures.js";
import { progressCharts } from "./progress.js";
import { unscored } from "./unscored.js";

/** @type {Record<string, {name: string, query?: Params, has: (target: Schema["TargetHistory"]) => boolean}>} `query` asks the API for the same. */
const GROUPS = {
  all: { name: "All", has: () => true },
  current: {
    name: "In the latest filing",
    query: { status: "stated,restated,changed" },
    has: (target) => target.status !== "not_restated",
  },
  retreats: { name: "Retreats", query: { retreat: "true" }, has: (target) => Boolean(target.retreat) },
  weakened: { name: "Weakened", query: { weakened: true }, has: (target) => target.weakened },
  silent: {
    name: "Not restated",
    query: { status: "not_restated" },
    has: (target) => target.status === "not_restated",
  },
};

/** @param {string} cik */
export const fetchTargets = (cik) => get("/companies/{cik}/targets", { cik, ...scope(), limit: 10_000 });

/** Opens the company's targets at this one. @type {(company: Schema["Company"], target: Schema["TargetHistory"]) => string} */
export const targetLink = (company, { key }) => companyLink(company, { tab: "targets", target: key });

/** @param {string} cik */
export async function targets(cik) {
  const [answer, figures] = await Promise.all([fetchTargets(cik), fetchFigures(cik)]);
  const { company, items, years } = answer;
  if (years.length === 0) return unscored(answer);

  const labels = Object.entries(GROUPS).map(([key, { name, has }]) => [
    key,
    [name, " ", el("span", "muted", count(items.filter(has).length))],
  ]);
  const group = GROUPS[chosen("status", GROUPS)];
  const shown = items.filter(group.has).sort((a, b) => b.last_year - a.last_year);
  const head = {
    title: "Targets over time",
    about: "Select a year to read what its filing says",
    controls: items.length > 0 && segments("status", "Status", Object.fromEntries(labels), { target: null }),
    tools: csvButton(`${shortName(company)} targets`, "/companies/{cik}/targets", { cik, ...scope(), ...group.query }),
    notes: cautions(shown),
  };
  const filings = years.flatMap(({ filing, further_filings }) => [filing, ...further_filings]);
  const sought = here().params.target;
  const histories = shown.map((target) =>
    targetHistory(target, { company, filings }, { isSought: target.key === sought }),
  );
  return [
    leftOutNotices(answer.left_out),
    progressCharts(items, figures),
    card(head, shown.length > 0 ? el("ol", "quotes", histories) : state("flag", "No such targets", WHAT_IS_A_TARGET)),
    basisNote(answer),
  ];
}

/** @param {Schema["YearFiling"][]} years */
function leftOutNotices(years) {
  const isUnread = (/** @type {Schema["YearFiling"]} */ { filing, further_filings }) =>
    [filing, ...further_filings].some((one) => one.incomplete && one.pages_unread > 0);
  /** @type {(some: typeof years, why: string) => Child} */
  const tell = (some, why) =>
    some.length > 0 && notice(`The filings for ${some.map(({ year }) => year).join(", ")} are left out${why}.`);
  return [
    tell(years.filter(isUnread), ", as many of their pages could not be read"),
    tell(
      years.filter((one) => !isUnread(one)),
      " until they are read again, as another version of sdglens read them",
    ),
  ];
}
