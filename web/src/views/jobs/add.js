// The two ways to add filings. Each ends on the page of jobs.
import { go, here, refresh } from "../../core/address.js";
import { ApiError, post } from "../../core/api.js";
import { el, fill } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { action } from "../../ui/controls.js";
import { dropZone } from "../../ui/drop-zone.js";
import { card } from "../../ui/layout.js";
import { causeOf } from "../../ui/states.js";

const FACTS = {
  cik: "CIK",
  company: "Company",
  ticker: "Ticker",
  sic: "SIC code",
  period_end: "Period end",
  filed: "Filed",
};

/** What the server said of the last upload. It outlasts the redraw that shows its job. @type {string[]} */
let warnings = [];

const showJobs = () => (here().path[0] === "jobs" ? refresh() : go(["jobs"]));

/** @param {string | number} cik */
const sync = (cik) => post("/companies/{cik}/sync", { cik });

/** @type {(cik: string | number, classes: string) => HTMLElement} */
export const syncButton = (cik, classes) => action(classes, "Fetch from EDGAR", () => sync(cik).then(showJobs));

/** @type {(text: string, tone?: string) => HTMLElement} */
const message = (text, tone = "") => el("p", `notice ${tone}`, icon(tone ? "alert" : "info"), text);

export function addTicker() {
  const input = el("input", {
    id: "ticker",
    required: true,
    placeholder: "AAPL, MSFT",
    autocomplete: "off",
    "aria-label": "Tickers or CIKs",
  });
  const outcome = el("div", { role: "status" });
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const left = input.value.split(/[\s,;]+/).filter(Boolean);
    fill(outcome, message("Asking EDGAR…"));
    try {
      for (; left.length > 0; left.shift()) await sync(left[0]);
      input.value = "";
      showJobs();
    } catch (error) {
      input.value = left.join(", ");
      fill(outcome, message(causeOf(error), "bad"));
    }
  };
  const form = el("form", { class: "search", onsubmit }, input, el("button", "button primary", "Fetch"));
  const flag = el("code", "whole", '--user-agent "NAME EMAIL"');
  const note = el("p", "footnote", "The SEC asks who is fetching, so sdglens must run with ", flag, ".");
  return card(
    { title: "Add a ticker", about: "Fetch all of a company’s annual reports from EDGAR, and score them." },
    form,
    outcome,
    note,
  );
}

export function addUpload() {
  const outcome = el(
    "div",
    { class: "stack tight", role: "status" },
    warnings.map((warning) => message(warning)),
  );
  warnings = [];

  /** @type {(files: File[], facts?: Params) => Promise<void>} */
  async function upload([file, ...rest], facts = {}) {
    fill(outcome, message(`Reading ${file.name}…`));
    try {
      const accepted = await post("/filings", facts, file);
      warnings.push(...(accepted.warnings ?? []).map((warning) => `${file.name}: ${warning}`));
      return goOn(rest);
    } catch (error) {
      const lacksFact = error instanceof ApiError && error.message.includes("does not state");
      const cause = lacksFact ? `${causeOf(error).split(";")[0]}. Give it here.` : causeOf(error);
      const retry =
        (lacksFact || Object.keys(facts).length > 0) && factsForm(facts, (given) => upload([file, ...rest], given));
      const skip = rest.length > 0 && el("button", { class: "button", onclick: () => goOn(rest) }, "Skip this file");
      fill(outcome, message(`${file.name}: ${cause}`, "bad"), retry, skip);
    }
  }
  const goOn = (/** @type {File[]} */ rest) => (rest.length > 0 ? upload(rest) : void showJobs());

  const zone = dropZone({ label: "Drop 10-K files, or choose them", multiple: true, onFiles: upload });
  return card({ title: "Drop a filing", about: "Store and score filings that you already have." }, zone, outcome);
}

/** HTML from before 2019 states no CIK. @type {(facts: Params, submit: (facts: Params) => unknown) => HTMLElement} */
function factsForm(facts, submit) {
  const inputs = Object.keys(FACTS).map((name) =>
    el("input", { name, value: facts[name], type: ["period_end", "filed"].includes(name) ? "date" : "text" }),
  );
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim()])));
  };
  const fields = Object.values(FACTS).map((label, at) => el("label", "field", label, inputs[at]));
  return el("form", { class: "fields", onsubmit }, fields, el("button", "button primary", "Store the filing"));
}
