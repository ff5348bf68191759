// The peers of one year, each with its own counts.
import { link } from "../../core/address.js";
import { el } from "../../core/dom.js";
import { industryName } from "../../core/facets.js";
import { count, counted, decimal, INCOMPLETE, percent } from "../../core/format.js";
import { hasKinds, scope } from "../../core/scope.js";
import { badge, card } from "../../ui/layout.js";
import { companyCell, disclosuresCell, table } from "../../ui/table.js";

const MOST_LISTED = 50;

/** @type {(company: Schema["Company"], year: Schema["PeerYear"], measure: "disclosures" | "per_1000_sentences") => Child} */
export function peerGroup(company, { year, group, filing, disclosures, per_1000_sentences, substance_share }, measure) {
  if (group.companies.length === 0) return null;
  const own = {
    ...company,
    incomplete: filing.incomplete,
    disclosures: disclosures.value ?? 0,
    per_1000_sentences: per_1000_sentences.value,
    substance_share: substance_share.value,
  };
  const all = [own, ...group.companies].sort((a, b) => (b[measure] ?? 0) - (a[measure] ?? 0));
  const rows = all.filter((row, at) => at < MOST_LISTED || row === own);
  const { node } = table(
    "Peers",
    [
      {
        title: "Company",
        cell: (row) => [companyCell(row, year), row.incomplete && "†", row === own && [" ", badge("This one", "info")]],
      },
      { title: "Disclosures", cell: (row) => disclosuresCell(row.disclosures, row, year) },
      { title: "Per 1,000", cell: (row) => decimal(row.per_1000_sentences) },
      hasKinds() && { title: "Substance", minor: true, cell: (row) => percent(row.substance_share) },
    ],
    rows,
  );
  const href = link(["market", "screener"], { ...scope(), industry: group.code, year });
  const head = {
    title: `Peer group in ${year}`,
    about: `${industryName(group)}: ${counted(group.companies.length, "other company", "other companies")}`,
    tools: el("a", { class: "button small", href }, "Rank them all"),
    notes: [
      rows.length < all.length && `The first ${count(MOST_LISTED)} are listed.`,
      rows.some((row) => row.incomplete) && INCOMPLETE,
    ],
  };
  return card(head, node);
}
