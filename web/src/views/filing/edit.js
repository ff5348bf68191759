// Correcting a stored filing's facts, and removing it.
import { link, refresh } from "../../core/address.js";
import { get, write } from "../../core/api.js";
import { cancelButton, confirmed, openDialog } from "../../core/dialog.js";
import { el } from "../../core/dom.js";
import { filingName, nameOf } from "../../core/format.js";
import { action } from "../../ui/controls.js";
import { factsForm } from "../../ui/facts-form.js";
import { causeOf } from "../../ui/states.js";

/** @param {Schema["FilingDetail"]} filing */
export const correctButton = (filing) =>
  el("button", { id: "correct", class: "button", onclick: () => askForCorrection(filing) }, "Correct");

/** @param {Schema["FilingDetail"]} filing */
function askForCorrection(filing) {
  const stored = factsOf(filing);
  const trouble = el("p", { class: "notice bad", role: "alert", hidden: true });
  const buttons = [cancelButton(), el("button", "button primary", "Save")];
  const form = factsForm(stored, buttons, async (given) => {
    // A correction outlasts reading the file again, so a fact that was left alone must not become one.
    const changed = Object.entries(given).filter(([name, value]) => value !== stored[name]);
    try {
      if (changed.length > 0) await write("patch", "/filings/{id}", { id: filing.id }, Object.fromEntries(changed));
      dialog.close();
      refresh();
    } catch (error) {
      [trouble.textContent, trouble.hidden] = [causeOf(error), false];
    }
  });
  const dialog = openDialog("Correct the facts", trouble, form.node);
}

/** @type {(filing: Schema["FilingDetail"]) => Record<string, string>} */
function factsOf({ companies, fiscal_year: year, document, title, form, accession, period_end, filed }) {
  const [{ name: company, tickers: ticker, sic }] = companies;
  const cik = companies.flatMap((one) => one.cik ?? []);
  const facts = { document, cik, company, ticker, sic, year, title, form, accession, period_end, filed };
  return Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, String(value ?? "")]));
}

/** @param {Schema["FilingDetail"]} filing */
export const removeButton = (filing) =>
  action("button", "Remove", async () => {
    const [company] = filing.companies;
    const name = `${filingName(filing)}, ${filing.fiscal_year}, of ${nameOf(company)}`;
    if (!(await confirmed("Remove this filing?", `${name} is deleted with its scores and its original.`, "Remove")))
      return;
    await write("delete", "/filings/{id}", { id: filing.id });
    // A company goes with its last filing.
    const isLeft = await get("/companies/{cik}", { cik: company.id }).catch(() => false);
    location.replace(link(isLeft ? ["companies", company.id, "filings"] : []));
  });
