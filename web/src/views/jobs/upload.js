// Storing files. Where the server refuses one, the type of its problem decides which ways forward are offered.
import { ApiError, get, post, problemType } from "../../core/api.js";
import { confirmed } from "../../core/dialog.js";
import { el, fill } from "../../core/dom.js";
import { failureOf } from "../../core/failures.js";
import { asSentence, filingName } from "../../core/format.js";
import { filingLink } from "../../core/scope.js";
import { dropZone } from "../../ui/drop-zone.js";
import { factsForm } from "../../ui/facts-form.js";
import { card, warning } from "../../ui/layout.js";
import { readingWarnings } from "../../ui/reading-notes.js";
import { causeOf } from "../../ui/states.js";
import { companyCell } from "../../ui/table.js";
import { classifyFile } from "../classify/index.js";
import { newEntry } from "./batch.js";

/** @typedef {import("../../ui/facts-form.js").Facts} Facts */

/** The refusals that facts can answer: what to ask, the fact that must be given, and the kind of document to start from. @type {Partial<Record<Schema["ProblemType"], {ask: string, lacks?: keyof Facts, document?: Schema["DocumentKind"]}>>} */
const QUESTIONS = {
  "/problems/missing-cik": {
    ask: "Choose a stored company, or give the CIK: a name alone will not do.",
    lacks: "cik",
    document: "annual",
  },
  "/problems/missing-period": {
    ask: "Give the last day of its fiscal year as the period end.",
    lacks: "period_end",
    document: "annual",
  },
  "/problems/unknown-kind": { ask: "Say what it is, whose, and of which year.", document: "report" },
  "/problems/not-annual": { ask: "As another document it can be searched, and is not counted.", document: "other" },
  "/problems/missing-company": { ask: "Give its company and year." },
  "/problems/missing-year": { ask: "Give the year that it covers." },
  "/problems/ambiguous-company": { ask: "Choose the stored company." },
  "/problems/ambiguous-replacement": { ask: "" },
  "/problems/contradiction": { ask: "Check the facts here, or correct the stored filing on its page." },
  "/problems/bad-request": { ask: "" },
};

const line = { last: Promise.resolve() };

export function addUpload() {
  const zone = dropZone({
    label: "Drop files, or choose them",
    formats: "A 10-K, 20-F or sustainability report, as PDF, HTML or text",
    multiple: true,
    onFiles: (files) => files.forEach(upload),
  });
  return card({ title: "Drop a filing", about: "Store and score documents that you already have." }, zone);
}

/** @param {File} file */
function upload(file) {
  const entry = newEntry(file.name, line);
  /** Those of the latest try. @type {Facts & {replace?: boolean}} */
  let sent = {};
  /** It is made once, so that what was typed outlasts each refusal. @type {ReturnType<typeof factsForm> | undefined} */
  let form;
  /** Other facts may mean another stored filing, so they replace one only if they were asked for to tell which. */
  let isReplacing = false;

  /** @param {typeof sent} facts */
  function store(facts) {
    entry.queue(async () => {
      sent = facts;
      const accepted = await post("/filings", facts, file);
      fill(entry.below);
      entry.show("stored", await receipt(accepted));
    }, refuse);
  }

  /** @type {(facts: Facts, lacks?: keyof Facts) => void} */
  function ask(facts, lacks) {
    form ??= factsForm({ title: file.name }, el("button", "button primary", "Store"), (given) =>
      store({ ...given, replace: isReplacing }),
    );
    form.fill(facts, lacks);
    if (!form.node.parentNode) entry.below.append(form.node);
  }

  /** @param {unknown} error */
  function refuse(error) {
    const [type, cause] = [problemType(error), causeOf(error)];
    const question = type && QUESTIONS[type];
    isReplacing = type === "/problems/ambiguous-replacement";
    if (question) {
      const proposal = (!form && error instanceof ApiError && error.problem.proposal) || {};
      const proposed = { company: proposal.company ?? undefined, year: proposal.year?.toString() };
      const advice = proposed.company || proposed.year ? "Check what the file suggests, then store it." : question.ask;
      entry.show("asking", el("p", "", `${cause} ${advice}`));
      ask(form ? {} : { document: question.document ?? sent.document ?? "report", ...proposed }, question.lacks);
    } else if (type === "/problems/different-text") {
      const asReport = () => {
        entry.show("asking", el("p", "", "Give the report’s company and year."));
        ask({ document: "report" });
      };
      entry.show(
        "asking",
        el("p", "", cause),
        choices({ "Store as a report": asReport, "Replace the stored one": () => replace(cause) }),
      );
    } else if (type === "/problems/other-edition") {
      const asOther = () => store({ ...sent, document: "other" });
      entry.show(
        "asking",
        el("p", "", cause),
        choices({ "Keep both, and leave this uncounted": asOther, "Replace the stored one": () => replace(cause) }),
      );
    } else {
      entry.show(
        "failed",
        el("p", "", cause),
        failureOf(error).remedy !== "none" && choices({ "Try again": () => store(sent) }),
      );
    }
  }

  /** @param {string} cause */
  async function replace(cause) {
    const loss = `${cause} The stored text, its scores and its original are lost.`;
    if (await confirmed("Replace the stored filing?", loss, "Replace")) store({ ...sent, replace: true });
  }

  // Its header and ids would be read as prose.
  if (/\.[ct]sv$/i.test(file.name)) {
    const text = "A table of texts is no filing, and is not stored. Classify scores each of its rows.";
    entry.show("failed", el("p", "", text), choices({ "Classify it": () => classifyFile(file) }));
  } else store({});
}

/** @param {Record<string, () => unknown>} ways */
const choices = (ways) =>
  el(
    "div",
    "row",
    Object.entries(ways).map(([text, onclick]) => el("button", { class: "button small", onclick }, text)),
  );

/** What it was stored as, for the user to check. @type {(accepted: Schema["Accepted"]) => Promise<Child>} */
async function receipt(accepted) {
  const { filing: id, warnings = [] } = accepted;
  const filing = await get("/filings/{id}", { id }).catch(() => null);
  const name = filing && el("a", { href: filingLink(filing) }, `${filingName(filing)}, ${filing.fiscal_year}`);
  return [
    filing && el("p", "", name, " of ", companyCell(filing.companies[0], undefined, filing.document)),
    readingWarnings(accepted),
    warnings.map((text) => warning(asSentence(text))),
  ];
}
