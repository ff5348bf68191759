// What to call each type of problem, and what may help.
import { ApiError, problemType } from "./api.js";

/** @typedef {{title: string, remedy: "retry" | "filters" | "none"}} Failure */

/** @type {(title: string, remedy: Failure["remedy"], ...types: Schema["ProblemType"][]) => [string, Failure][]} */
const group = (title, remedy, ...types) => types.map((type) => [type, { title, remedy }]);

const FAILURES = new Map([
  ...group("The server cannot answer that", "filters", "/problems/bad-request"),
  ...group("An API key is needed", "retry", "/problems/no-key"),
  ...group(
    "Not found",
    "filters",
    "/problems/no-such-route",
    "/problems/no-such-company",
    "/problems/no-such-filing",
    "/problems/no-such-watchlist",
    "/problems/no-original",
    "/problems/not-found",
  ),
  // The fault is the file's own, so it would be refused again.
  ...group("This is too large", "none", "/problems/too-large"),
  ...group("This PDF is locked", "none", "/problems/locked"),
  ...group("This PDF is a scan", "none", "/problems/scan"),
  ...group("This is not in English", "none", "/problems/other-language"),
  ...group(
    "This cannot be read",
    "none",
    "/problems/unreadable",
    "/problems/garbled",
    "/problems/damaged",
    "/problems/too-complex",
    "/problems/truncated",
    "/problems/bad-table",
  ),
  ...group(
    "Not available just now",
    "retry",
    "/problems/edgar-busy",
    "/problems/no-user-agent",
    "/problems/busy",
    "/problems/changed",
    "/problems/method-loading",
    "/problems/method-unavailable",
    "/problems/database-down",
    "/problems/database-refuses",
  ),
]);

/** @type {(error: unknown) => Failure} */
export function failureOf(error) {
  const isUnanswered = error instanceof ApiError && error.status === 0;
  const title = isUnanswered ? "No connection" : "Something went wrong";
  return FAILURES.get(problemType(error) ?? "") ?? { title, remedy: "retry" };
}
