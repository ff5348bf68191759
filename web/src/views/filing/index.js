// One stored document: its facts, and its text with the disclosures marked.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { count, counted, date, filingName, INCOMPLETE, nameOf } from "../../core/format.js";
import { segments } from "../../ui/controls.js";
import { runningText } from "../../ui/document.js";
import { csvButton } from "../../ui/download.js";
import { card, notice, pageHead, warning } from "../../ui/layout.js";
import { readingWarnings } from "../../ui/reading-notes.js";
import { edgarLink, originalButton, pageLink } from "../../ui/source.js";
import { state } from "../../ui/states.js";
import { companyCell } from "../../ui/table.js";
import { correctButton, removeButton } from "./edit.js";

const SHOWN = { all: "All sentences", disclosures: "Only disclosures" };

export async function filing() {
  const { path, params } = here();
  const [id, { method }] = [path[1], params];
  const all = chosen("show", SHOWN) === "all";
  const [detail, sentences] = await Promise.all([
    get("/filings/{id}", { id, method }),
    sentencesOf({ id, method, all }),
  ]);
  const { summary, companies, fiscal_year, document } = detail;
  const facts = [
    ...companies.map((company) => companyCell(company, fiscal_year ?? undefined, document)),
    detail.period_end && `Period to ${date(detail.period_end)}`,
    detail.filed && `Filed ${date(detail.filed)}`,
    edgarLink(detail),
  ];
  const head = {
    title: "Text",
    about: `${counted(detail.sentences, "sentence")}${summary ? `, of which ${count(summary.disclosures)} bear on a goal` : ""}`,
    controls: summary && segments("show", "Sentences", SHOWN),
    tools: csvButton(`${nameOf(companies[0])} ${fiscal_year} sentences`, "/filings/{id}/sentences", {
      id,
      method,
      all,
    }),
    notes: ["Tables and headings are left out."],
  };
  const settings = { isWhole: all, sought: Number(params.sentence), pageName: pageLink.bind(null, detail) };
  return [
    pageHead(
      `${filingName(detail)}, ${fiscal_year}`,
      facts.filter(Boolean).map((fact, at) => [at > 0 && " · ", fact]),
      originalButton(detail),
      correctButton(detail),
      removeButton(detail),
    ),
    detail.incomplete && warning(INCOMPLETE),
    readingWarnings(detail),
    !summary && notice(`The method ${detail.method} has not scored it yet.`),
    card(
      head,
      sentences.length > 0
        ? runningText(sentences, settings)
        : state("text", "No disclosures", "No sentence bears on a goal."),
    ),
  ];
}

/** @param {ParamsOf<"get", "/filings/{id}/sentences">} params */
async function sentencesOf(params) {
  const pages = [await get("/filings/{id}/sentences", { ...params, limit: 10_000 })];
  for (let cursor = pages[0].next; cursor; cursor = pages[pages.length - 1].next) {
    pages.push(await get("/filings/{id}/sentences", { ...params, limit: 10_000, cursor }));
  }
  return pages.flatMap(({ items }) => items);
}
