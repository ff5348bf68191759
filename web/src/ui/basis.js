// What an answer rests on, and what to do when it rests on nothing.
import { here } from "../core/address.js";
import { el } from "../core/dom.js";
import { count, counted } from "../core/format.js";
import { isOfReports } from "../core/scope.js";
import { narrowsFilings } from "./filters.js";
import { clearFilters, state } from "./states.js";

/** @param {Schema["Basis"]} basis */
export function basisNote({ method, models, year_basis, pending, undated, unmatched, deviations = {} }) {
  const facts = [
    `Method ${method}`,
    models.length > 0 && `${models.length > 1 ? "models" : "model"} ${models.join(", ")}`,
    `${year_basis} years`,
    pending > 0 && `${counted(pending, "filing")} not yet scored by the current model`,
    undated > 0 && `${count(undated)} left out for lack of a filing date`,
    unmatched && `${counted(unmatched, "holding")} of the watchlist left out, as not matched`,
  ];
  return el(
    "div",
    "basis",
    el("p", "", facts.filter(Boolean).join(" · ")),
    deviationsNote([...new Set(Object.values(deviations).flat())]),
  );
}

/** @param {string[]} deviations */
export const deviationsNote = (deviations) =>
  deviations.length > 0 &&
  el(
    "details",
    "",
    el("summary", "", "How the method paper departs from the article here"),
    el(
      "ul",
      "",
      deviations.map((deviation) => el("li", "", deviation)),
    ),
  );

/** Whether an answer is empty because its filings wait for the method. @param {Schema["Basis"]} basis */
export const isUnscored = ({ models, pending }) => models.length === 0 && pending > 0;

/**
 * For an analysis that found no scored filing.
 * @param {Schema["Basis"]} basis
 * @param {Child} [scoreButton]
 */
export function noFilings({ pending, method }, scoreButton) {
  if (pending > 0) {
    const command = el("code", "", `sdglens score --method ${method}`);
    const text = [
      `The method ${method} has yet to score ${counted(pending, "filing")}. To score all, run `,
      command,
      ".",
    ];
    return state("clock", "Not scored yet", text, [
      scoreButton,
      el("a", { class: "button", href: "#/jobs" }, "See the jobs"),
    ]);
  }
  if (here().params.balanced) {
    return state("filter", "No company filed in every year", "Set a shorter range under From and To.", clearFilters());
  }
  if (narrowsFilings()) {
    return state("filter", "No filing passes these filters", "Widen the years, or clear the filters.", clearFilters());
  }
  const add = el("a", { class: "button primary", href: "#/jobs" }, "Add filings");
  if (isOfReports()) return state("chart", "No reports to count yet", "Drop a sustainability report under Jobs.", add);
  return state(
    "chart",
    "No filings to count yet",
    "Add a ticker or drop an annual report, and this page fills in.",
    add,
  );
}

export const noDisclosures = () =>
  state("text", "No disclosures", "The filings were scored, and no sentence in them counts here.", clearFilters());
