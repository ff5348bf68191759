import { get, post } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { asSentence, count, counted, filingName, nameOf } from "../../core/format.js";
import { action } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { badge, notice, warning } from "../../ui/layout.js";
import { companyCell } from "../../ui/table.js";
import { predecessorButton, typedTicker } from "./sync.js";

const FAILURES_SHOWN = 3;
const NAMES_SHOWN = 3;

/** @type {Record<Schema["JobStatus"], Parameters<typeof badge>>} */
const STATUSES = {
  queued: ["Queued", "", "clock"],
  running: ["Running", "info", "clock"],
  done: ["Done", "good", "check"],
  failed: ["Failed", "bad", "alert"],
  cancelled: ["Cancelled", "", "close"],
};

/** A job is `done` once it has ended with any success, or with nothing to do. @type {(job: Schema["Job"]) => Parameters<typeof badge>} */
function outcomeOf({ status, waiting, progress: { done, failed } }) {
  if (waiting) return ["Waiting", "warn", "clock"];
  if (status !== "done") return STATUSES[status];
  if (failed > done) return ["Mostly failed", "bad", "alert"];
  if (failed > 0) return ["Partly failed", "warn", "alert"];
  return done > 0 ? STATUSES.done : ["Nothing new", "", "minus"];
}

/** @param {Schema["Job"]} job */
export const isActive = (job) => job.status === "queued" || job.status === "running";

/** @type {(job: Schema["Job"], onChange: () => unknown) => Promise<Child>} */
export async function jobRow(job, onChange) {
  const { id, progress, method, created_at } = job;
  const [title, failures] = await Promise.all([titleOf(job), progress.failed > 0 ? failuresOf(id) : []]);
  const button = isActive(job)
    ? action("button small", "Cancel", () => post("/jobs/{id}/cancel", { id }).then(onChange))
    : progress.done < progress.total &&
      action("button small", "Retry", () => post("/jobs/{id}/retry", { id }).then(onChange));
  // Its list lacks years, or has none.
  const mayHavePredecessor = job.notes.length > 0 || failures.some(({ isOfList }) => isOfList);
  const join =
    job.kind === "sync" &&
    job.companies.length === 1 &&
    mayHavePredecessor &&
    predecessorButton(String(job.companies[0]));
  const facts = [
    `${count(progress.done)} of ${counted(progress.total, "filing")}`,
    progress.failed > 0 && `${count(progress.failed)} failed`,
    `method ${method}`,
    new Date(created_at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" }),
  ];
  const value = progress.done + progress.failed;
  return [
    el("div", "row", badge(...outcomeOf(job)), el("h3", "", title), el("span", "links", join, button)),
    isActive(job) && el("progress", { max: Math.max(1, progress.total), value, "aria-label": `Progress of job ${id}` }),
    el("p", "muted", `Job ${id} · ${facts.filter(Boolean).join(" · ")}`),
    job.waiting && warning(`Waiting until ${time(job.waiting.until)}: ${job.waiting.reason}.`),
    job.notes.map((note) => notice(asSentence(note))),
    failures.length > 0
      ? el(
          "div",
          "failures",
          el(
            "ul",
            "",
            failures.map(({ line }) => line),
          ),
          csvButton(`job ${id} failures`, "/jobs/{id}/failures", { id }),
        )
      : job.cause && el("p", "notice bad", asSentence(job.cause)),
  ];
}

/** @param {string} moment */
const time = (moment) => new Date(moment).toLocaleTimeString("en-US");

/** It may not be stored yet. @type {(cik: string | number, name: (company: Schema["Company"]) => Child) => Promise<Child>} */
const companyName = (cik, name) =>
  get("/companies/{cik}", { cik }).then(name, () => typedTicker(Number(cik)) ?? `CIK ${cik}`);

/** A filing may have been deleted. @type {(job: Schema["Job"]) => Promise<Child>} */
async function titleOf(job) {
  if (job.kind === "refresh") return "Fetch the stored companies’ new filings";
  if (job.kind === "sync") {
    const { companies } = job;
    if (companies.length === 0) return "Fetch from all of EDGAR";
    if (companies.length > NAMES_SHOWN) return `Fetch ${count(companies.length)} companies`;
    const names = await Promise.all(companies.map((cik) => companyName(cik, companyCell)));
    return ["Fetch ", names.map((name, at) => [at > 0 && ", ", name])];
  }
  if (!job.filing) return "Score the stored filings";
  return get("/filings/{id}", { id: job.filing }).then(
    (filing) => [
      `Score ${filingName(filing)}, ${filing.fiscal_year}, of `,
      companyCell(filing.companies[0], undefined, filing.document),
    ],
    () => `Score filing ${job.filing}`,
  );
}

/** @param {number} id */
async function failuresOf(id) {
  const { items } = await get("/jobs/{id}/failures", { id, limit: FAILURES_SHOWN });
  const failures = items.map(async ({ company, accession, filing, cause }) => ({
    line: el("li", "", await companyName(company, nameOf), accession && `, ${accession}`, `: ${cause}`),
    isOfList: !accession && !filing,
  }));
  return Promise.all(failures);
}
