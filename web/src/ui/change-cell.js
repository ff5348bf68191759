import { el } from "../core/dom.js";
import { INCOMPLETE } from "../core/format.js";
import { delta } from "./layout.js";

/** @typedef {Schema["Screened"]["items"][number]} Row */

/**
 * A screened company's change, with a dagger if either filing is incomplete, and its base year if that is its own.
 * @type {(row: Row, measure: "disclosures" | "per_1000_sentences", format: import("../core/format.js").Format, screened: Schema["Screened"]) => Child}
 */
export const changeCell = ({ change, filing }, measure, format, { against }) => [
  delta(change?.[measure], format),
  change && (change.incomplete || filing.incomplete) && "†",
  change && !against && el("span", "muted", ` since ${change.against}`),
];

/** @param {Row[]} rows */
export const daggerNote = (rows) => rows.some((row) => row.filing.incomplete || row.change?.incomplete) && INCOMPLETE;
