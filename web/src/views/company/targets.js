// A company's own targets, each followed through its filings.
import { chosen } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { count, shortName } from "../../core/format.js";
import { scope } from "../../core/scope.js";
import { basisNote } from "../../ui/basis.js";
import { segments } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card, notice } from "../../ui/layout.js";
import { state } from "../../ui/states.js";
import { targetHistory } from "./target-history.js";
import { unscored } from "./unscored.js";

/** @typedef {Schema["Targets"]["items"][number]} Target */

/** @type {Record<string, {name: string, symbol: import("../../core/icons.js").IconName, query: Params, has: (target: Target) => boolean}>} `query` asks the API for the same. */
export const GROUPS = {
  current: {
    name: "In the latest filing",
    symbol: "flag",
    query: { status: "stated,restated,changed" },
    has: (target) => target.status !== "not_restated",
  },
  retreats: { name: "Retreats", symbol: "down", query: { retreat: "true" }, has: (target) => Boolean(target.retreat) },
  weakened: { name: "Weakened", symbol: "down", query: { weakened: true }, has: (target) => target.weakened },
  silent: {
    name: "No longer stated",
    symbol: "minus",
    query: { status: "not_restated" },
    has: (target) => target.status === "not_restated",
  },
};

/** @param {string} cik */
export async function targets(cik) {
  const params = { cik, ...scope() };
  const answer = await get("/companies/{cik}/targets", { ...params, limit: 10_000 });
  if (answer.years.length === 0) return unscored(answer);

  /** @type {Record<string, {name: string, query?: Params, has: (target: Target) => boolean}>} */
  const groups = { all: { name: "All", has: () => true }, ...GROUPS };
  const labels = Object.entries(groups).map(([key, { name, has }]) => [
    key,
    [name, " ", el("span", "muted", count(answer.items.filter(has).length))],
  ]);
  const group = groups[chosen("status", groups)];
  const shown = answer.items.filter(group.has).sort((a, b) => b.last_year - a.last_year);
  const head = {
    title: "Targets over time",
    about: "Select a year to read what its filing says",
    controls: answer.items.length > 0 && segments("status", "Status", Object.fromEntries(labels)),
    tools: csvButton(`${shortName(answer.company)} targets`, "/companies/{cik}/targets", { ...params, ...group.query }),
    notes: [
      shown.length > 0 &&
        "Silence in one kind of document is not a withdrawal: a company may still hold a target, and publish it elsewhere.",
    ],
  };
  const content =
    shown.length > 0
      ? el(
          "ol",
          "quotes",
          shown.map((target) => targetHistory(target, answer)),
        )
      : state("flag", "No such targets", "A target is a pledge of the company’s own, with a deadline or a figure.");
  return [leftOutNotices(answer.left_out), card(head, content), basisNote(answer)];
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
