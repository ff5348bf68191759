// What changed for a watchlist: its retreats, and then all else that its new filings brought.
import { link } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { counted, DOCUMENT_NAMES } from "../../core/format.js";
import { cautions, lastRetreats } from "../../core/targets.js";
import { rememberWatchlist } from "../../core/watchlists.js";
import { csvButton } from "../../ui/download.js";
import { watchlistSelect } from "../../ui/filters.js";
import { badge, card, notice, pageHead } from "../../ui/layout.js";
import { firstOf } from "../../ui/more.js";
import { retreatBadge, statement } from "../../ui/statement.js";
import { attempt } from "../../ui/states.js";
import { companyCell } from "../../ui/table.js";
import { eventsCard } from "./events.js";

const PAGE = 5;

/** @param {string} watchlist */
export async function watched(watchlist) {
  const edit = link(["watchlists", watchlist]);
  return [
    pageHead(
      "What changed",
      "In what the companies of your watchlist say",
      watchlistSelect([], watchlist),
      el("a", { class: "button small", href: edit }, "Edit, or get its feed"),
      el("a", { class: "button small", href: link(["watchlists"]) }, "New watchlist"),
    ),
    await attempt(() => changes(watchlist, edit)),
  ];
}

/** @type {(watchlist: string, edit: string) => Promise<Child>} */
async function changes(watchlist, edit) {
  // Events tell only of filings that came as news, while this has the retreats of all that are stored.
  const params = { watchlist, retreat: true };
  const [answer, events] = await Promise.all([get("/targets", { ...params, limit: 10_000 }), eventsCard(watchlist)]);
  rememberWatchlist(watchlist);
  const { items, unmatched, pending } = answer;
  const head = {
    title: "Retreats",
    about:
      items.length > 0 &&
      `${counted(items.length, "target")} weakened, withdrawn or no longer stated; the latest first`,
    tools: [
      el(
        "a",
        { class: "button small", href: link(["market", "targets"], { watchlist, status: "all" }) },
        "All targets",
      ),
      el("a", { class: "button small", href: link(["market", "changes"], { watchlist }) }, "All changes"),
      csvButton("retreats", "/targets", params),
    ],
    notes: [...cautions(items), pending > 0 && `Not read yet: ${counted(pending, "filing")}.`],
  };
  const none = "None was found. A retreat shows once two years of a company’s filings are stored.";
  return [
    Boolean(unmatched) &&
      notice(
        `Left out, as not matched: ${counted(Number(unmatched), "holding")}. `,
        el("a", { href: edit }, "See which"),
      ),
    card(head, items.length > 0 ? await firstOf(lastRetreats(items), PAGE, "retreats", entry) : el("p", "muted", none)),
    events,
  ];
}

/** @param {ReturnType<typeof lastRetreats<Schema["MarketTargets"]["items"][number]>>[number]} last */
function entry({ target, year, retreat }) {
  const { company, document, title } = target;
  return el(
    "li",
    "",
    el("div", "", companyCell(company, undefined, document)),
    el(
      "div",
      "row",
      el("h3", "", title),
      retreatBadge(retreat, year.year),
      document !== "annual" && badge(DOCUMENT_NAMES[document]),
    ),
    el("div", "statement", statement(target, year, { company })),
  );
}
