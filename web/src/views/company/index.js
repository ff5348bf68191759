// A company's page: its head, tabs and filters, around the tab that the address names.
import { here, link } from "../../core/address.js";
import { get, problemType } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { DIVISIONS, industryName } from "../../core/facets.js";
import { counted, nameOf } from "../../core/format.js";
import { companyLink, countScope } from "../../core/scope.js";
import { tabs } from "../../ui/controls.js";
import { filters } from "../../ui/filters.js";
import { pageHead } from "../../ui/layout.js";
import { attempt, state } from "../../ui/states.js";
import { syncButton } from "../jobs/sync.js";
import { brief } from "./brief.js";
import { changes } from "./changes.js";
import { figures } from "./figures.js";
import { filings } from "./filings.js";
import { overview } from "./overview.js";
import { peers } from "./peers.js";
import { targets } from "./targets.js";

/** @type {Record<string, {title: string, view: (cik: string) => Promise<Child>, isList?: boolean}>} A list has every kind of document. */
const TABS = {
  overview: { title: "Overview", view: overview },
  targets: { title: "Targets", view: targets, isList: true },
  figures: { title: "Figures", view: figures, isList: true },
  changes: { title: "Changes", view: changes },
  peers: { title: "Peers", view: peers },
  filings: { title: "Filings", view: filings, isList: true },
};

export async function company() {
  const [, cik, tab] = here().path;
  if (tab === "brief") return brief(cik);
  const { current, bar } = tabs(["companies", cik], TABS, { ...countScope(), year: here().params.year });
  const content = attempt(() => TABS[current].view(cik));
  try {
    return [
      head(await get("/companies/{cik}", { cik })),
      bar,
      filters({ isList: TABS[current].isList, ofSentences: current !== "figures" }),
      await content,
    ];
  } catch (error) {
    if (problemType(error) !== "/problems/no-such-company") throw error;
    const text = `No stored company has the ticker or CIK “${cik}”.`;
    return state("search", "This company is not here yet", text, syncButton(cik, cik, "button primary"));
  }
}

/** @param {Schema["CompanyOverview"]} company */
function head(company) {
  const { id, cik, tickers, division, sic, industries } = company;
  const facts = [sic && industryName(industries[0]), cik && `CIK ${cik}`, counted(company.filings, "filing")].filter(
    Boolean,
  );
  const industry = el("a", { href: link(["market"], { ...countScope(), industry: division }) }, DIVISIONS[division]);
  return pageHead(
    nameOf(company),
    [
      tickers[0] && [el("span", "ticker", tickers[0]), " "],
      industry,
      facts.map((fact) => [" · ", el("span", "", fact)]),
    ],
    el("a", { class: "button", href: companyLink(company, { tab: "brief" }) }, "Brief"),
    el("a", { class: "button", href: link(["compare"], { ...countScope(), companies: id }) }, "Compare"),
    cik && syncButton(id, nameOf(company), "button"),
  );
}
