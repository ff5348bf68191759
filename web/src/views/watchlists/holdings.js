// A watchlist's holdings as lines of text to edit, and back.
import { nameOf } from "../../core/format.js";

/** @param {Schema["Watchlist"]} list */
export const asLines = ({ companies, unmatched }) =>
  [...companies.map((company) => company.tickers[0] ?? nameOf(company)), ...unmatched.map(({ given }) => given)].join(
    "\n",
  );

/**
 * What to send for the edited text. A broker's description is what keeps another exchange's symbol from matching the wrong
 * company, so a holding that has one keeps it, in a table.
 * @type {(text: string, unmatched: Schema["Unmatched"][]) => Blob}
 */
export function fromLines(text, unmatched) {
  const descriptions = new Map(unmatched.map(({ given, description }) => [given, description]));
  const rows = text.split("\n").map((line) => [line.trim(), descriptions.get(line.trim()) ?? ""]);
  if (!rows.some(([, description]) => description)) return new Blob([text]);
  const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
  return new Blob([["symbol,description", ...rows.map((row) => row.map(quoted).join())].join("\n")]);
}
