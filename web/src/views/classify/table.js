// A table of texts, with each method's verdict on each row.
import { el } from "../../core/dom.js";
import { asSentence, capitalised, count, counted } from "../../core/format.js";
import { card, tile, tiles } from "../../ui/layout.js";
import { tags } from "../../ui/sentence.js";
import { resultsButton } from "./shown.js";

/** A table can have a quarter of a million. */
const ROWS_SHOWN = 200;

/** @type {(source: import("./index.js").Source, answers: Schema["ScoredTable"][], onColumn: (name: string) => void) => Child} */
export function scoredTable(source, answers, onColumn) {
  const [{ columns, text_column, rows }] = answers;
  const textAt = columns.indexOf(text_column);
  /** @type {HTMLSelectElement} */
  const choice = el(
    "select",
    { id: "text-column", onchange: () => onColumn(choice.value) },
    columns.map((name) => el("option", { value: name, selected: name === text_column }, name)),
  );
  const lines = rows.slice(0, ROWS_SHOWN).map(({ line, cells }, at) => {
    const others = cells.map(
      (cell, column) => column !== textAt && cell && el("span", "", `${columns[column]}: ${cell}`),
    );
    return el(
      "li",
      "",
      el("div", "source", el("b", "", `Line ${line}`), others),
      el("blockquote", "", cells[textAt]),
      answers.map((answer) =>
        el(
          "div",
          "row",
          answers.length > 1 && el("span", "tile-label", capitalised(answer.method)),
          verdict(answer.rows[at]),
        ),
      ),
    );
  });
  const head = {
    title: source.name,
    about: "A row has the verdict on its surest disclosure, and the goals of all of them",
    controls: el("div", "pill", el("label", { for: choice.id }, "Text column"), choice),
    tools: answers.map(({ method }) =>
      resultsButton(source, method, true, answers.length > 1 ? `CSV, ${method}` : "CSV"),
    ),
    notes: [
      rows.length > ROWS_SHOWN &&
        `These are the first ${ROWS_SHOWN} rows. The CSV file has all, with their own columns.`,
    ],
  };
  return [
    tiles(
      tile({ label: "Rows", value: count(rows.length), detail: counted(answers[0].summary.sentences, "sentence") }),
      answers.map(({ method, model, rows }) =>
        tile({
          label: "Rows with a disclosure",
          value: count(rows.filter((row) => row.disclosure).length),
          detail: `method ${method}, model ${model}`,
        }),
      ),
    ),
    card(head, el("ol", "quotes", lines)),
  ];
}

/** @param {Schema["ScoredRow"]} row */
const verdict = (row) =>
  tags(row) ?? el("span", "tags", row.unread ? `Not scored. ${asSentence(row.unread)}` : "No disclosure");
