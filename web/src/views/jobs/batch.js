// The files and tickers that the user has given, each with its outcome. The work goes on while other views are shown.
import { go, here } from "../../core/address.js";
import { el, fill } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { badge, card } from "../../ui/layout.js";

/** @typedef {keyof typeof STATES} State */
/** @typedef {ReturnType<typeof newEntry>} Entry */

/** @satisfies {Record<string, Parameters<typeof badge>>} */
const STATES = {
  waiting: ["Waiting", "", "clock"],
  working: ["Sending", "info", "clock"],
  asking: ["Needs you", "warn", "info"],
  failed: ["Not added", "bad", "alert"],
  stored: ["Stored", "good", "check"],
  submitted: ["Sent as a job", "info", "check"],
};

const list = el("ol", "quotes");
/** It is made once and moved from view to view, so that its forms keep what was typed. */
export const batchCard = card({ title: "Your additions" }, list);
batchCard.hidden = true;

/** Fires `job` when the server has taken a new one. */
export const submissions = new EventTarget();

const countOf = (/** @type {State[]} */ ...states) =>
  [...list.children].filter((row) => states.some((state) => row.getAttribute("data-state") === state)).length;

// A file that has not been sent is only in this tab.
addEventListener("beforeunload", (event) => countOf("waiting", "working", "asking") > 0 && event.preventDefault());

function showCount() {
  batchCard.hidden = list.children.length === 0;
  const open = countOf("waiting", "working", "asking", "failed");
  document.querySelector(".masthead [href='#/jobs']")?.setAttribute("data-count", String(open || ""));
}

/**
 * @param {string} name
 * @param {{last: Promise<unknown>}} line Entries of one line take turns.
 */
export function newEntry(name, line) {
  const [status, outcome, below] = [el("span"), el("div", { class: "stack tight", role: "status" }), el("div")];
  const dismiss = el("button", { class: "icon-button", "aria-label": `Dismiss ${name}` }, icon("close"));
  const row = el("li", "", el("div", "entry-head", status, el("h3", "", name), dismiss), outcome, below);
  dismiss.addEventListener("click", () => {
    row.remove();
    showCount();
  });
  list.append(row);
  if (here().path[0] !== "jobs") go(["jobs"]);

  /** @type {(state: State, ...content: Child[]) => void} */
  function show(state, ...content) {
    row.dataset.state = state;
    dismiss.disabled = state === "working";
    const [text, tone, symbol] = STATES[state];
    fill(status, badge(text, tone, symbol));
    fill(outcome, content);
    showCount();
    if (state === "stored" || state === "submitted") submissions.dispatchEvent(new Event("job"));
  }

  /** One failure leaves the rest to go on. @type {(work: () => Promise<unknown>, onFailure: (error: unknown) => void) => void} */
  function queue(work, onFailure) {
    if (row.dataset.state === "waiting" || row.dataset.state === "working") return;
    show("waiting");
    line.last = line.last.then(() => {
      if (!list.contains(row)) return;
      show("working");
      return work().catch(onFailure);
    });
  }
  return { show, queue, below };
}
