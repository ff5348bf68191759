import { go } from "../../core/address.js";
import { get, post } from "../../core/api.js";
import { noFilings } from "../../ui/basis.js";
import { action } from "../../ui/controls.js";

/** For a company with no scored filing in scope. @param {Schema["Basis"] & {company: Schema["Company"]}} answer */
export function unscored(answer) {
  const { method, company } = answer;
  const score = action("button primary", "Score this company", async () => {
    const { items } = await get("/companies/{cik}/filings", { cik: company.cik, method, limit: 10_000 });
    for (const { id, model } of items) if (!model) await post("/filings/{id}/score", { id, method });
    go(["jobs"]);
  });
  return noFilings(answer, score);
}
