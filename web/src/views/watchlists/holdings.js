// A watchlist's holdings as lines of text to edit, and back.
import { shortName } from "../../core/format.js";

/** The server splits typed text at these. */
const SEPARATORS = /[,;|]/;

/**
 * Each holding's line, and what to send for it. A company is sent by its id, as its ticker or name may be another's too.
 * @type {(list: Schema["Watchlist"]) => {line?: string, given: string, description?: string | null}[]}
 */
const holdingsOf = ({ companies, unmatched }) => [
  ...companies.map((company) => ({ line: shortName(company), given: company.id })),
  ...unmatched.map((holding) => ({ ...holding, line: holding.given })),
];

/** @param {Schema["Watchlist"]} list */
export const asLines = (list) =>
  holdingsOf(list)
    .map(({ line }) => line)
    .join("\n");

/**
 * What to send for the edited text, so that a line that was left alone is still the same holding. Only a table keeps a
 * name with a comma whole, and a broker's description, without which another exchange's symbol matches the wrong company.
 * @type {(text: string, list: Schema["Watchlist"]) => Blob}
 */
export function fromLines(text, list) {
  const before = holdingsOf(list);
  const all = text.split("\n").flatMap((typed) => {
    const same = before.filter(({ line }) => line === typed.trim());
    return same.length > 0 ? same : [{ given: typed }];
  });
  if (!all.some(({ line, given, description }) => description || (line && SEPARATORS.test(given)))) {
    return new Blob([all.map(({ given }) => given).join("\n")]);
  }
  const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
  const rows = all.map(({ given, description }) => [given, description ?? ""].map(quoted).join());
  return new Blob([["symbol,description", ...rows].join("\n")]);
}
