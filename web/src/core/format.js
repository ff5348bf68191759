// Numbers and names as people read them. What is not known is a dash, never a zero.

/** @typedef {(value: number | null | undefined) => string} Format */

/**
 * @param {Intl.NumberFormatOptions} options
 * @returns {Format}
 */
function formatter(options) {
  const format = new Intl.NumberFormat("en-US", options);
  return (value) => (typeof value === "number" ? format.format(value).replace("-", "−") : "–");
}

export const count = formatter({ maximumFractionDigits: 0 });
export const decimal = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const signed = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" });
export const precise = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const exact = formatter({ maximumFractionDigits: 3 });
export const percent = formatter({ style: "percent" });
/** Of a value that is in percent already. @type {Format} */
export const signedPercent = (value) => `${signed(value)}%`;
export const megabytes = formatter({ style: "unit", unit: "megabyte", maximumFractionDigits: 0 });
export const dollars = formatter({
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {number} amount @param {string} one @param {string} many */
export const counted = (amount, one, many = `${one}s`) => `${count(amount)} ${amount === 1 ? one : many}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** One of the API's reasons, as a sentence. @param {string | null | undefined} reason */
export const asSentence = (reason) => (reason ? `${capitalised(reason).replace(/\.$/, "")}.` : "");

/** @param {number} first @param {number} last */
export const span = (first, last) => (first === last ? String(first) : `${first}–${last}`);

/** @param {string | null | undefined} day */
export const date = (day) =>
  day ? new Date(day).toLocaleDateString("en-US", { dateStyle: "medium", timeZone: "UTC" }) : "–";

/** @param {{id: string, cik?: number | null, name?: string | null}} company */
export const nameOf = ({ id, cik, name }) => name ?? (cik ? `CIK ${cik}` : id);

/** @type {Record<Schema["DocumentKind"], string>} */
export const DOCUMENT_NAMES = { annual: "Annual report", report: "Sustainability report", other: "Other document" };

/** @typedef {Pick<Schema["Filing"], "id" | "document"> & Partial<Schema["Filing"]>} CitedFiling Some rows give only its id and kind. */

/** @param {CitedFiling} filing */
export const filingName = ({ title, form, document }) => title ?? form ?? DOCUMENT_NAMES[document];

/** @param {Schema["Company"]} company */
export const shortName = (company) => company.tickers[0] ?? nameOf(company);

/** With a dagger if the filing is incomplete. @param {{year: number, filing: Schema["Filing"]}} point */
export const yearOf = ({ year, filing }) => `${year}${filing.incomplete ? "†" : ""}`;

export const INCOMPLETE =
  "† The filing has many pages that could not be read, or points to an annual report that is not stored. " +
  "So its counts are likely too low.";

/** @param {{filing: Schema["Filing"]}[]} points */
export const incompleteNote = (points) => points.some((point) => point.filing.incomplete) && INCOMPLETE;

/** As in "2–4, 9". @param {number[]} numbers */
export function ranges(numbers) {
  const all = new Set(numbers);
  const lasts = numbers.filter((one) => !all.has(one + 1));
  return numbers
    .filter((one) => !all.has(one - 1))
    .map((first, at) => span(first, lasts[at]))
    .join(", ");
}
