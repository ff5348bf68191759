// Beside the trend: what changed in the year shown, and how the targets stand. It fills in by itself, as it reads text.
import { here, link } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { asSentence, count, yearOf } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { scope } from "../../core/scope.js";
import { card } from "../../ui/layout.js";
import { later } from "../../ui/states.js";
import { READERS_DIFFER, STATUSES } from "./changes.js";
import { GROUPS } from "./targets.js";

/** @type {(company: Schema["Company"], params: Params, year: number) => HTMLElement} */
export function news({ id: cik }, params, year) {
  /** @type {(tab: string, status: string, look: {name: string, symbol: import("../../core/icons.js").IconName}, amount: number) => Child} */
  const line = (tab, status, { name, symbol }, amount) => {
    const href = link(["companies", cik, tab], { ...scope(), year: here().params.year, status });
    return el("li", "", el("a", { href }, icon(symbol), name, el("b", "", count(amount))));
  };
  const changes = async () => {
    const { summary, against, reason, readers_differ } = await get("/companies/{cik}/changes", {
      ...params,
      year,
      limit: 1,
    });
    if (!summary || !against) return el("p", "muted", readers_differ ? READERS_DIFFER : asSentence(reason));
    const lines = /** @type {const} */ (["added", "reworded", "removed", "unclear"]).map((status) =>
      line("changes", status, STATUSES[status], summary[status]),
    );
    return [
      el("p", "muted", `Disclosures in ${year}, against the filing for ${yearOf(against)}`),
      el("ul", "tally", lines),
    ];
  };
  const targets = async () => {
    const { items } = await get("/companies/{cik}/targets", { ...params, limit: 10_000 });
    if (items.length === 0) return el("p", "muted", "No pledge with a deadline or a figure was found.");
    const lines = Object.entries(GROUPS).map(([key, group]) =>
      line("targets", key, group, items.filter(group.has).length),
    );
    return el("ul", "tally", lines);
  };
  return el(
    "div",
    "aside",
    card({ title: "What changed" }, later(changes)),
    card({ title: "Targets" }, later(targets)),
  );
}
