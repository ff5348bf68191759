import { get, post } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { asSentence, count, counted } from "../../core/format.js";
import { action } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { badge } from "../../ui/layout.js";
import { companyCell } from "../../ui/table.js";

const FAILURES_SHOWN = 3;

/** @type {Record<Schema["JobStatus"], Parameters<typeof badge>>} */
const STATUSES = {
  queued: ["Queued", "", "clock"],
  running: ["Running", "info", "clock"],
  done: ["Done", "good", "check"],
  failed: ["Failed", "bad", "alert"],
  cancelled: ["Cancelled", "", "close"],
};

/** A job is `done` once it has ended with any success, or with nothing to do. @type {(job: Schema["Job"]) => Parameters<typeof badge>} */
function outcomeOf({ status, progress: { done, failed } }) {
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
  const [title, failures] = await Promise.all([titleOf(job), progress.failed > 0 && failuresOf(id)]);
  const button = isActive(job)
    ? action("button small", "Cancel", () => post("/jobs/{id}/cancel", { id }).then(onChange))
    : progress.done < progress.total &&
      action("button small", "Retry", () => post("/jobs/{id}/retry", { id }).then(onChange));
  const facts = [
    `${count(progress.done)} of ${counted(progress.total, "filing")}`,
    progress.failed > 0 && `${count(progress.failed)} failed`,
    `method ${method}`,
    new Date(created_at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" }),
  ];
  const value = progress.done + progress.failed;
  return [
    el("div", "row", badge(...outcomeOf(job)), el("h3", "", title), el("span", "links", button)),
    isActive(job) && el("progress", { max: Math.max(1, progress.total), value, "aria-label": `Progress of job ${id}` }),
    el("p", "muted", `Job ${id} · ${facts.filter(Boolean).join(" · ")}`),
    job.waiting &&
      el("p", "notice", `Waiting until ${new Date(job.waiting.until).toLocaleTimeString("en-US")}: ${job.waiting.reason}.`),
    job.cause && el("p", "notice bad", asSentence(job.cause)),
    failures,
  ];
}

/** A company may not be stored yet, and a filing may have been deleted. @type {(job: Schema["Job"]) => Promise<Child>} */
async function titleOf(job) {
  if (job.kind === "refresh") return "Fetch the stored companies’ new filings";
  if (job.kind === "sync") {
    const [cik, ...others] = job.companies;
    if (!cik || others.length > 0)
      return `Fetch ${cik ? counted(job.companies.length, "company", "companies") : "from all of EDGAR"}`;
    return ["Fetch ", await get("/companies/{cik}", { cik }).then(companyCell, () => `CIK ${cik}`)];
  }
  if (!job.filing) return "Score the stored filings";
  return get("/filings/{id}", { id: job.filing }).then(
    ({ companies, form, fiscal_year }) => [`Score the ${fiscal_year} ${form} of `, companyCell(companies[0])],
    () => `Score filing ${job.filing}`,
  );
}

/** @param {number} id */
async function failuresOf(id) {
  const { items } = await get("/jobs/{id}/failures", { id, limit: FAILURES_SHOWN });
  const lines = items.map(({ accession, cik, cause }) => el("li", "", `${accession ?? `CIK ${cik}`}: ${cause}`));
  return el("div", "failures", el("ul", "", lines), csvButton(`job ${id} failures`, "/jobs/{id}/failures", { id }));
}
