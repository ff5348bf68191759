// Beside the trend: what changed in the year shown. It fills in by itself, as it reads text.
import { here, link } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { asSentence, count, yearOf } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { scope } from "../../core/scope.js";
import { STATUSES } from "../../ui/change.js";
import { card } from "../../ui/layout.js";
import { later } from "../../ui/states.js";
import { READERS_DIFFER } from "./changes.js";

/** @type {(company: Schema["Company"], year: number) => HTMLElement} */
export const news = (company, year) =>
  card(
    { title: "What changed" },
    later(() => tally(company, year)),
  );

/** @type {(company: Schema["Company"], year: number) => Promise<Child>} */
async function tally({ id: cik }, year) {
  const { summary, against, reason, readers_differ } = await get("/companies/{cik}/changes", {
    cik,
    ...scope(),
    year,
    limit: 1,
  });
  if (!summary || !against) return el("p", "muted", readers_differ ? READERS_DIFFER : asSentence(reason));
  const lines = /** @type {const} */ (["added", "reworded", "removed", "unclear"]).map((status) => {
    const { name, symbol } = STATUSES[status];
    const href = link(["companies", cik, "changes"], { ...scope(), year: here().params.year, status });
    return el("li", "", el("a", { href }, icon(symbol), name, el("b", "", count(summary[status]))));
  });
  return [
    el("p", "muted", `Disclosures in ${year}, against the filing for ${yearOf(against)}`),
    el("ul", "tally", lines),
  ];
}
