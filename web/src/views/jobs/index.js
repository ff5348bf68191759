// Adding filings, the jobs that do it, and what is stored.
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { asSentence, count, megabytes } from "../../core/format.js";
import { deviationsNote } from "../../ui/basis.js";
import { csvButton } from "../../ui/download.js";
import { badge, card, pageHead } from "../../ui/layout.js";
import { live } from "../../ui/live.js";
import { table } from "../../ui/table.js";
import { batchCard } from "./batch.js";
import { liveJobs } from "./list.js";
import { addTicker } from "./sync.js";
import { addUpload } from "./upload.js";

export async function jobs() {
  const stock = await Promise.all([live(() => get("/coverage"), coverage), live(() => get("/methods"), methods)]);
  const list = await liveJobs(() => Promise.all(stock.map(({ update }) => update())));
  return [
    pageHead("Jobs", "Add filings, and follow the work on them"),
    el("div", "columns", addTicker(), addUpload()),
    batchCard,
    list,
    el(
      "div",
      "with-aside top",
      stock.map(({ node }) => node),
    ),
  ];
}

/** @param {Schema["Coverage"]} answer */
function coverage({ years }) {
  const fields = /** @type {const} */ ([
    ["listed", "On EDGAR"],
    ["stored", "Stored"],
    ["scored", "Scored"],
    ["incomplete", "Incomplete"],
    ["failed", "Failed"],
  ]);
  /** @type {import("../../ui/table.js").Column<Schema["CoverageYear"]>[]} */
  const columns = fields.map(([field, title]) => ({ title, cell: (year) => count(year[field]) }));
  const { node } = table(
    "Coverage",
    [{ title: "Year", cell: ({ year }) => year ?? "Unknown" }, ...columns],
    years.toReversed(),
  );
  const head = {
    title: "Coverage",
    about: "Annual reports by fiscal year",
    tools: csvButton("coverage", "/coverage", {}),
  };
  return card(head, years.length > 0 ? el("div", "figure-table", node) : el("p", "muted", "Nothing is stored yet."));
}

/** @type {Record<Schema["MethodStatus"]["status"], [name: string, tone: string]>} */
const READINESS = {
  ready: ["Ready", "good"],
  loading: ["Loading", "info"],
  failed: ["Failed", "bad"],
  not_loaded: ["Not loaded", ""],
};

/** @param {{items: Schema["MethodStatus"][]}} answer */
function methods({ items }) {
  const entries = items.map((method) =>
    el(
      "li",
      "",
      el("div", "row", el("h3", "", method.method), badge(...READINESS[method.status])),
      el(
        "p",
        "muted",
        method.status === "ready" ? `Model ${method.model}, in ${method.precision}` : asSentence(method.reason),
      ),
      method.status === "loading" && method.download && downloadProgress(method.download),
      method.status === "ready" && el("div", "basis", deviationsNote(method.deviations)),
    ),
  );
  return card({ title: "Methods" }, el("ul", "quotes", entries));
}

/** @param {Schema["Download"]} download */
function downloadProgress({ file, bytes, total_bytes }) {
  const amounts = [bytes, total_bytes].flatMap((amount) => (typeof amount === "number" ? megabytes(amount / 1e6) : []));
  const props = { max: total_bytes, value: total_bytes ? bytes : null, "aria-label": `Download of ${file}` };
  return [el("progress", props), el("p", "footnote", amounts.join(" of "))];
}
