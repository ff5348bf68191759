// Fetching companies from EDGAR.
import { refresh } from "../../core/address.js";
import { get, post, problemType, write } from "../../core/api.js";
import { cancelButton, openDialog } from "../../core/dialog.js";
import { el } from "../../core/dom.js";
import { card } from "../../ui/layout.js";
import { causeOf } from "../../ui/states.js";
import { newEntry } from "./batch.js";

const line = { last: Promise.resolve() };

/** A job knows only the CIK, and the company has no name here until one of its filings is stored. @param {number} cik */
const tickerKey = (cik) => `sdglens.ticker.${cik}`;

/** @param {number} cik */
export const typedTicker = (cik) => localStorage.getItem(tickerKey(cik));

/** @type {(cik: string, settings?: {name?: string, predecessor?: string}) => void} */
function sync(cik, { name = cik, predecessor } = {}) {
  const entry = newEntry(name, line);
  async function submit() {
    const { job: id } = await post("/companies/{cik}/sync", { cik, predecessor });
    const job = await get("/jobs/{id}", { id });
    if (job.kind === "sync" && /\D/.test(cik)) localStorage.setItem(tickerKey(job.companies[0]), cik.toUpperCase());
    entry.show("submitted");
  }
  /** @param {unknown} error */
  function fail(error) {
    const canPass = problemType(error) !== "/problems/no-such-company";
    const again = canPass && el("button", { class: "button small", onclick: start }, "Try again");
    entry.show("failed", el("p", "", causeOf(error)), el("div", "row", again));
  }
  const start = () => entry.queue(submit, fail);
  start();
}

/** @type {(cik: string, name: string, classes: string) => HTMLElement} */
export const syncButton = (cik, name, classes) =>
  el("button", { class: classes, onclick: () => sync(cik, { name }) }, "Fetch from EDGAR");

export function addTicker() {
  const input = el("input", {
    id: "ticker",
    required: true,
    placeholder: "AAPL, MSFT",
    autocomplete: "off",
    "aria-label": "Tickers or CIKs",
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    for (const name of new Set(input.value.split(/[\s,;]+/))) if (name) sync(name);
    input.value = "";
  };
  const form = el("form", { class: "search", onsubmit }, input, el("button", "button primary", "Fetch"));
  const flag = el("code", "whole", '--user-agent "NAME EMAIL"');
  const note = el("p", "footnote", "The SEC asks who is fetching, so sdglens must run with ", flag, ".");
  const about = "Fetch all of a company’s annual reports (10-K or 20-F) from EDGAR, and score them.";
  return card({ title: "Add a ticker", about }, form, note);
}

/** @param {string} cik The successor's. */
export const predecessorButton = (cik) =>
  el("button", { class: "button small", onclick: () => askForPredecessor(cik) }, "Join a predecessor");

/** @param {string} cik */
function askForPredecessor(cik) {
  const input = el("input", { required: true, inputmode: "numeric", pattern: "\\d+", autocomplete: "off" });
  const trouble = el("p", { class: "notice bad", role: "alert", hidden: true });
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const predecessor = input.value;
    try {
      await write("put", "/companies/{cik}/predecessors/{predecessor}", { cik, predecessor });
      refresh();
    } catch (error) {
      if (problemType(error) !== "/problems/no-such-company") {
        [trouble.textContent, trouble.hidden] = [causeOf(error), false];
        return;
      }
      sync(cik, { name: `Predecessor ${predecessor}`, predecessor });
    }
    dialog.close();
  };
  const about = "Its earlier years then count as this company’s. If it is not stored, it is fetched from EDGAR.";
  const buttons = el("div", "row end", cancelButton(), el("button", "button primary", "Join"));
  const form = el("form", { class: "stack", onsubmit }, el("label", "field", "The predecessor’s CIK", input), buttons);
  const dialog = openDialog("Join a predecessor", el("p", "muted", about), trouble, form);
}
