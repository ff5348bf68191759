// What every kind of result has: a choice of sentences, and a download.
import { chosen } from "../../core/address.js";
import { segments } from "../../ui/controls.js";
import { downloadButton, fetched } from "../../ui/download.js";

/** In a longer text, the disclosures would be lost among the rest. */
const SHORT_TEXT = 100;

/** @param {Schema["Classification"]} answer */
export function sentenceChoice({ summary }) {
  const [all, disclosures] = ["All sentences", "Only disclosures"];
  const options = summary.sentences > SHORT_TEXT ? { disclosures, all } : { all, disclosures };
  return { showsAll: chosen("show", options) === "all", control: segments("show", "Sentences", options) };
}

/** @type {(source: import("./index.js").Source, method: string, all: boolean, label?: string) => HTMLElement} */
export const resultsButton = ({ body, text_column }, method, all, label = "CSV") =>
  downloadButton(`sentences ${method}.csv`, label, () =>
    fetched("/classify", { method, text_column, all, format: "csv" }, { method: "POST", body }),
  );
