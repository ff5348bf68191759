// The brief's lines on how much a company says, against its peers.
import { el } from "../../core/dom.js";
import { allParts, industryName } from "../../core/facets.js";
import { count, counted, decimal, nameOf, percent } from "../../core/format.js";

const MOST_NAMED = 6;

/** @type {(peers: Schema["Peers"], cite: import("./brief.js").Cite) => import("./brief.js").Row[]} */
export function peerStanding({ years }, cite) {
  const latest = years.at(-1);
  if (!latest) return [];
  const { filing, group, reason, per_1000_sentences, substance_share, by_pillar } = latest;
  const source = () => cite(filing.id, {});

  /** @type {(name: string, rank: Schema["PeerRank"], format: typeof count) => import("./brief.js").Row[]} */
  function line(name, { value, median, percentile }, format) {
    const among =
      typeof percentile === "number" && ` · peers’ median ${format(median)} · percentile ${count(percentile)}`;
    return typeof value === "number"
      ? [{ fact: [`${name}: `, el("b", "", format(value)), among], source: source() }]
      : [];
  }
  const names = latest.peers <= MOST_NAMED ? `: ${group.companies.map(nameOf).join("; ")}` : "";
  const against = reason
    ? "Too few peers are stored to rank it."
    : `Against ${counted(latest.peers, "peer")} in ${industryName(group)}${names}`;
  return [
    ...line(
      `Disclosures per 1,000 sentences${filing.incomplete ? " of an incomplete filing" : ""}`,
      per_1000_sentences,
      decimal,
    ),
    ...allParts("pillar").flatMap(({ key, name }) =>
      line(`${name}, per 1,000`, by_pillar[key].per_1000_sentences, decimal),
    ),
    ...line("Share that are actions, targets or results", substance_share, percent),
    { fact: el("span", "muted", against), source: null },
  ];
}
