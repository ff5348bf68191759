// The sentences behind a mark, in a panel over the view. The address's `evidence` holds their query.
import { linkHere, parseQuery, queryOf } from "../core/address.js";
import { get } from "../core/api.js";
import { el, fill } from "../core/dom.js";
import { inWords } from "../core/facets.js";
import { counted, incompleteNote, nameOf } from "../core/format.js";
import { loadGoals } from "../core/goals.js";
import { icon } from "../core/icons.js";
import { isUnscored, noFilings } from "./basis.js";
import { csvButton } from "./download.js";
import { figureSources } from "./figure-sources.js";
import { badge } from "./layout.js";
import { pagedList } from "./more.js";
import { quotation } from "./sentence.js";
import { attempt, loading, state } from "./states.js";

const PAGE = 25;

const panel = el("dialog", { class: "drawer", "aria-label": "Sentences", onclose: leave });
panel.addEventListener("click", (event) => event.target === panel && panel.close());
document.body.append(panel);

/** @type {string | undefined} */
let shown;
/** The address of the view that was showing without the panel, if one was. @type {string | undefined} */
let openedFrom;

/** @param {string | undefined} query */
export async function showEvidence(query) {
  shown = query;
  if (!query) {
    openedFrom = linkHere();
    return panel.close();
  }
  const [head, body] = [el("div", "drawer-title"), el("div", { class: "drawer-body", tabindex: 0 }, loading())];
  const close = el("button", { class: "icon-button", title: "Close", onclick: () => panel.close() }, icon("close"));
  fill(panel, el("div", "drawer-head", head, close), body);
  if (!panel.open) panel.showModal();
  const params = parseQuery(query);
  fill(body, await attempt(() => (params.series ? figureSources : sentences)(params, head)));
}

/** Closing is a step back, so that the Back button does not open the panel again. */
function leave() {
  if (!shown) return;
  const view = linkHere();
  if (view === openedFrom) history.back();
  else location.replace(view);
}

/**
 * @param {Record<string, string | undefined>} params
 * @param {HTMLElement} head
 */
async function sentences({ filing, ...params }, head) {
  const fetchPage = (cursor = "") =>
    get("/disclosures", { ...params, context: params.index ? 3 : 1, limit: PAGE, cursor });
  const [first] = await Promise.all([fetchPage(), loadGoals()]);
  // A year's reports may each have a disclosure at that index.
  if (filing) first.items = first.items.filter((item) => String(item.filing.id) === filing);
  const isOneCompany = Boolean(params.companies && !params.companies.includes(","));
  const company = isOneCompany && first.items[0]?.company;
  const title = typeof first.total === "number" ? counted(first.total, "disclosure") : "In context";
  const tools = !params.index && csvButton("disclosures", "/disclosures", params);
  const about = el(
    "p",
    "row",
    company && el("b", "", nameOf(company)),
    inWords(params).map((text) => badge(text)),
  );
  fill(head, el("div", "row", el("h2", "", title), tools), about);
  if (isUnscored(first)) return noFilings(first);
  if (first.items.length === 0) return state("text", "No sentences", "No disclosure passes these filters.");

  const note = incompleteNote(first.items);
  return [
    await pagedList(first, fetchPage, (item) => quotation(item, { withCompany: !isOneCompany }), queryOf(params)),
    note && el("p", "footnote", note),
  ];
}
