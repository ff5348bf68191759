// What a watchlist's new filings brought, but for their retreats.
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { date } from "../../core/format.js";
import { evidenceLink, filingLink } from "../../core/scope.js";
import { card } from "../../ui/layout.js";
import { pagedList } from "../../ui/more.js";
import { beforeAndAfter, passage } from "../../ui/passage.js";
import { companyCell } from "../../ui/table.js";

const TYPES = "filing,new_target,theme_appeared,theme_vanished,restated_figure";
const QUOTES_SHOWN = 2;

/** @param {string} watchlist */
export async function eventsCard(watchlist) {
  const fetchPage = (cursor = "") => get("/events", { watchlist, type: TYPES, limit: 8, cursor });
  const answer = await fetchPage();
  const head = { title: "Other news", about: "New filings, and the targets, themes and restated figures in them" };
  const none = "Nothing yet. News comes when a company’s next filing is stored.";
  return card(
    head,
    answer.items.length > 0 ? await pagedList(answer, fetchPage, entry, "events") : el("p", "muted", none),
  );
}

/** @param {Schema["Events"]["items"][number]} event */
function entry({ type, title, company, year, filing, at, before, after, theme, sentences }) {
  const { document } = filing;
  // A figure can restate one of another kind of document.
  const earlier = { document, title: type === "restated_figure" ? "Earlier document" : null };
  const passages = (/** @type {typeof before} */ quotes) =>
    quotes.slice(0, QUOTES_SHOWN).map((quote) => {
      const cited = quote.filing_id === filing.id ? filing : { id: quote.filing_id, ...earlier };
      return passage({ company, year: quote.year, filing: cited }, quote, quote.text);
    });
  const ofTheme = evidenceLink({ companies: company.id, document, theme, year: before[0]?.year ?? year });
  const now = after.length > 0 ? passages(after) : el("p", "muted", `None was found in ${year}.`);
  return el(
    "li",
    "",
    el("div", "source", companyCell(company, year, document), `Stored on ${date(at)}`),
    el("h3", "", type === "filing" ? el("a", { href: filingLink(filing) }, title) : title),
    before.length > 0 ? beforeAndAfter(passages(before), now) : passages(after),
    Number(sentences) > QUOTES_SHOWN && el("div", "source", el("a", { href: ofTheme }, "Read them all")),
  );
}
