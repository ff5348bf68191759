import { go, here, linkHere } from "../../core/address.js";
import { get, post } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { DOCUMENTS } from "../../core/facets.js";
import { companyLink } from "../../core/scope.js";
import { noFilings } from "../../ui/basis.js";
import { action } from "../../ui/controls.js";
import { loading, state } from "../../ui/states.js";

/** For a company with no scored filing in scope. @param {Schema["Basis"] & {company: Schema["Company"]}} answer */
export async function unscored(answer) {
  const { method, company, documents } = answer;
  const { items } = await get("/companies/{cik}/filings", { cik: company.id, method, limit: 10_000 });
  if (!items.some(({ document }) => documents.includes(document))) {
    // A company that is known only by its reports opens on those.
    if (!here().params.document && items.some(({ document }) => document === "report")) {
      location.replace(linkHere({ document: "report" }));
      return loading();
    }
    const href = companyLink(company, { tab: "filings", document: "" });
    const title = `No ${DOCUMENTS[documents[0]].toLowerCase()}`;
    return state("text", title, "Only other kinds of document are stored for this company.", [
      el("a", { class: "button", href }, "See what is stored"),
    ]);
  }
  const score = action("button primary", "Score this company", async () => {
    for (const { id, model } of items) if (!model) await post("/filings/{id}/score", { id, method });
    go(["jobs"]);
  });
  return noFilings(answer, score);
}
