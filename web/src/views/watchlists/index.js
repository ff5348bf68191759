// The watchlists, and one of them with what it matched.
import { go, here, link } from "../../core/address.js";
import { get, post, write } from "../../core/api.js";
import { confirmed } from "../../core/dialog.js";
import { el, fill } from "../../core/dom.js";
import { DIVISIONS } from "../../core/facets.js";
import { asSentence, counted } from "../../core/format.js";
import { loadWatchlists, watchlists } from "../../core/watchlists.js";
import { action } from "../../ui/controls.js";
import { card, notice, pageHead, warning } from "../../ui/layout.js";
import { companyCell, table } from "../../ui/table.js";
import { feedCard } from "./feed.js";
import { watchlistForm } from "./form.js";

export async function watchlistsPage() {
  const [, name] = here().path;
  if (name) return watchlist(name);
  await loadWatchlists();
  const chips = watchlists.map((one) => el("a", { class: "chip", href: link(["watchlists", one]) }, one));
  return [
    pageHead("Watchlists", "Follow your holdings. All who use this server share its watchlists"),
    el("div", "row", chips),
    watchlistForm(),
  ];
}

/** @param {string} given */
async function watchlist(given) {
  const [list, events] = await Promise.all([
    get("/watchlists/{name}", { name: given }),
    get("/events", { watchlist: given, limit: 1 }),
  ]);
  const { name, companies, unmatched } = list;
  const outcome = el("div", { class: "stack tight", role: "status" });
  return [
    pageHead(
      name,
      [
        el("a", { href: link(["watchlists"]) }, "Watchlists"),
        ` · ${counted(companies.length, "company", "companies")}`,
        unmatched.length > 0 && ` · ${counted(unmatched.length, "holding")} not matched`,
      ],
      el("a", { class: "button primary", href: link([], { watchlist: name }) }, "What changed"),
      action("button", "Fetch the missing from EDGAR", async () => fill(outcome, await sync(name))),
      action("button", "Delete", () => remove(name)),
    ),
    outcome,
    unmatched.length > 0 && unmatchedCard(unmatched),
    companies.length > 0 && matchedCard(companies),
    watchlistForm(list),
    feedCard(events.feed),
  ];
}

/** @param {string} name */
async function sync(name) {
  const answer = await post("/watchlists/{name}/sync", { name });
  const outcome =
    "job" in answer
      ? ["The holdings with no annual report stored are being fetched. ", el("a", { href: "#/jobs" }, "Follow the job")]
      : "There is nothing to fetch.";
  return [notice(outcome), answer.warnings?.map((text) => warning(asSentence(text)))];
}

/** @param {string} name */
async function remove(name) {
  if (!(await confirmed(`Delete “${name}”?`, "Its companies and their filings stay stored.", "Delete"))) return;
  await write("delete", "/watchlists/{name}", { name });
  go(["watchlists"]);
}

/** @param {Schema["Unmatched"][]} holdings */
function unmatchedCard(holdings) {
  const { node } = table(
    "Holdings that are not matched",
    [
      { title: "Holding", cell: (one) => el("div", "wrapping", el("b", "", one.given), " ", one.description) },
      { title: "Why", text: true, cell: ({ reason }) => el("div", "wrapping", asSentence(reason)) },
    ],
    holdings,
  );
  const about = "These are kept, and each counts as soon as a stored company matches it";
  return card({ title: "Not matched", about }, el("div", "figure-table", node));
}

/** @param {Schema["Company"][]} companies */
function matchedCard(companies) {
  const { node } = table(
    "Matched companies",
    [
      { title: "Company", cell: (company) => companyCell(company) },
      { title: "Industry", text: true, cell: ({ division }) => el("div", "wrapping", DIVISIONS[division]) },
    ],
    companies,
  );
  return card({ title: "Companies" }, el("div", "figure-table", node));
}
