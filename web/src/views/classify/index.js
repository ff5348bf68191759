// Scores a pasted text, or a dropped document or table. The text may be private, so it stays out of the address.
import { chosen, go, here, refresh } from "../../core/address.js";
import { post, problemType } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { segments } from "../../ui/controls.js";
import { dropZone } from "../../ui/drop-zone.js";
import { card, pageHead } from "../../ui/layout.js";
import { readingWarnings } from "../../ui/reading-notes.js";
import { causeOf, later, state } from "../../ui/states.js";
import { findings } from "./findings.js";
import { oneMethod } from "./one-method.js";
import { sideBySide } from "./side-by-side.js";
import { scoredTable } from "./table.js";

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {Blob} body
 * @property {string} [text] If it was pasted.
 * @property {string} [text_column] Of a table, if the user has named it.
 * @property {Map<string, Promise<Schema["Classified"]>>} answers By method, so that nothing is scored twice.
 */

const METHODS = { standard: "Standard", paper: "Paper", both: "Side by side" };
const EXAMPLE = `We make bottles and jars at six plants, and sell them under long contracts. We have committed to cut our greenhouse gas emissions by 40% by 2032. Last year, recycled glass made up 52% of our raw material, which kept 310,000 tons of waste out of landfills.

Our recordable injury rate fell by 18% after we extended safety training to every furnace crew. We strive to increase the number of women in plant leadership roles. Higher interest rates would raise the cost of our debt. Climate change may bring floods that could damage our coastal plants.`;

let draft = "";
/** The text has been edited since `source` was scored. */
let isEdited = false;
/** @type {Source | undefined} */
let source;

export async function classify() {
  // A result must never stand under another text than its own.
  if (source && isEdited) take(draft.trim() ? pasted(draft) : undefined);
  const text = el(
    "textarea",
    { id: "text", rows: 7, "aria-label": "Text to classify", placeholder: "Paste a passage, or a whole filing" },
    draft,
  );
  text.addEventListener("input", () => {
    [draft, isEdited] = [text.value, true];
    result?.remove();
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (draft.trim()) scoreText(draft);
    else text.focus();
  };
  const buttons = [
    el("button", { id: "score", class: "button primary" }, "Classify"),
    el(
      "button",
      { id: "example", class: "button", type: "button", onclick: () => scoreText(EXAMPLE) },
      "Try an example",
    ),
    segments("method", "Method", METHODS),
  ];
  const form = el("form", { class: "stack", onsubmit }, text, el("div", "row", buttons));
  const zone = dropZone({
    label: "Drop a file, or choose one",
    formats: "PDF, HTML, text, or a CSV table with a column of texts",
    onFiles: ([file]) => classifyFile(file),
  });
  const current = source;
  const result = current && later(() => results(current));
  return [
    pageHead("Classify", "See a text’s disclosures, targets and figures. Nothing is stored."),
    card({ title: "Text or file" }, el("div", "with-aside", form, zone)),
    result,
  ];
}

/** @type {(text: string) => Omit<Source, "answers">} */
const pasted = (text) => ({
  name: "Pasted text",
  text,
  body: new Blob([JSON.stringify({ text })], { type: "application/json" }),
});

/** @param {string} text */
function scoreText(text) {
  draft = text;
  score(pasted(text));
}

/** @param {Omit<Source, "answers">} [given] */
function take(given) {
  [source, isEdited] = [given && { ...given, answers: new Map() }, false];
}

/** @param {Omit<Source, "answers">} given */
function score(given) {
  take(given);
  if (here().path[0] === "classify") refresh();
  else go(["classify"]);
}

/** @param {File} file */
export function classifyFile(file) {
  // A browser may call a table a workbook, or nothing.
  const body = /\.[ct]sv$/i.test(file.name) ? new Blob([file], { type: "text/csv" }) : file;
  score({ name: file.name, body });
}

/** @param {Source} source */
async function results(source) {
  const { answers, body, text_column } = source;
  const answerOf = (/** @type {string} */ method) => {
    const answer = answers.get(method) ?? post("/classify", { method, text_column, all: true }, body);
    answers.set(method, answer);
    answer.catch(() => answers.delete(method));
    return answer;
  };
  const method = chosen("method", METHODS);
  const useColumn = (/** @type {string} */ name) => score({ ...source, text_column: name });
  try {
    const all = await Promise.all((method === "both" ? ["standard", "paper"] : [method]).map(answerOf));
    const [tables, texts] = [all.filter((one) => "rows" in one), all.filter((one) => "sentences" in one)];
    if (tables.length > 0) return scoredTable(source, tables, useColumn);
    const [totals, text] = method === "both" ? sideBySide(source, texts) : oneMethod(source, texts[0]);
    return [readingWarnings(texts[0]), totals, await findings(source, texts[0]), text];
  } catch (error) {
    if (problemType(error) !== "/problems/bad-table") throw error;
    return state("table", "This table cannot be scored yet", causeOf(error), columnForm(text_column, useColumn));
  }
}

/** @type {(name: string | undefined, onName: (name: string) => void) => HTMLElement} */
function columnForm(name, onName) {
  const label = "The column of texts";
  const input = el("input", { required: true, value: name, placeholder: label, "aria-label": label });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    onName(input.value.trim());
  };
  return el("form", { class: "search", onsubmit }, input, el("button", "button primary", "Score it"));
}
