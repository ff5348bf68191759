// The jobs, kept up to date for as long as they are on the page.
import { get } from "../../core/api.js";
import { el, fill } from "../../core/dom.js";
import { card } from "../../ui/layout.js";
import { causeOf } from "../../ui/states.js";
import { submissions } from "./batch.js";
import { isActive, jobRow } from "./row.js";

const PAGE = 20;
const [BUSY_MS, IDLE_MS] = [1000, 5000];

/** @param {() => unknown} onEnd Called when a job has ended. */
export async function liveJobs(onEnd) {
  const [list, trouble] = [el("ol", "quotes"), el("p", { class: "notice bad", role: "status" })];
  const none = el("p", "muted", "No jobs yet. A ticker or a filing starts one.");
  const more = el("button", { class: "button more", onclick: showMore }, "Show more");
  /** @type {Map<number, {row: HTMLElement, job: Schema["Job"]}>} */
  let shown = new Map();
  const listening = new AbortController();
  let [limit, timer, latest] = [PAGE, 0, Promise.resolve("")];

  async function update() {
    const { items, next } = await get("/jobs", { limit });
    const hasEnded = items.some((job) => job.finished_at && shown.size > 0 && !shown.get(job.id)?.job.finished_at);
    const entries = items.map(async (job) => {
      const { row = el("li"), job: before } = shown.get(job.id) ?? {};
      // A row is redrawn only if it must be, and hands the focus on.
      if (JSON.stringify(job) !== JSON.stringify(before)) {
        const content = await jobRow(job, poll);
        const hadFocus = row.contains(document.activeElement);
        fill(row, content);
        if (hadFocus) row.querySelector("button")?.focus();
      }
      return /** @type {const} */ ([job.id, { row, job }]);
    });
    shown = new Map(await Promise.all(entries));
    const rows = [...shown.values()].map(({ row }) => row);
    if (rows.some((row, at) => list.children[at] !== row)) fill(list, rows);
    [none.hidden, more.hidden] = [rows.length > 0, !next];
    if (hasEnded) onEnd();
  }

  function schedule() {
    clearTimeout(timer);
    timer = window.setTimeout(poll, [...shown.values()].some(({ job }) => isActive(job)) ? BUSY_MS : IDLE_MS);
  }

  async function poll() {
    if (!list.isConnected) return listening.abort();
    // One at a time, or an older answer could be drawn over a newer.
    if (!document.hidden) latest = latest.then(() => update().then(() => "", causeOf));
    trouble.textContent = await latest;
    schedule();
  }

  function showMore() {
    limit += PAGE;
    poll();
  }

  await update();
  // A job may have been submitted while this was on its way.
  timer = window.setTimeout(poll, BUSY_MS);
  submissions.addEventListener("job", () => list.isConnected && poll(), { signal: listening.signal });
  return card({ title: "Recent jobs" }, trouble, none, list, more);
}
