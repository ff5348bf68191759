// What stands in for content: loading, nothing to show, or an error.
import { here, link, linkHere, refresh } from "../core/address.js";
import { ApiError } from "../core/api.js";
import { el, fill, unseen } from "../core/dom.js";
import { failureOf } from "../core/failures.js";
import { asSentence } from "../core/format.js";
import { icon } from "../core/icons.js";

/**
 * @param {import("../core/icons.js").IconName} symbol
 * @param {string} title
 * @param {Child} text
 * @param {Child} [actions]
 */
export const state = (symbol, title, text, actions) =>
  el(
    "div",
    "state",
    el("span", "state-icon", icon(symbol)),
    el("h2", "", title),
    el("p", "muted", text),
    el("div", "row", actions),
  );

export const loading = () =>
  el("div", { class: "skeleton", role: "status" }, unseen("Loading"), [el("i"), el("i"), el("i")]);

/** Nothing, if the address has no filters. */
export function clearFilters() {
  const { q, like, match, companies } = here().params;
  const href = link(here().path, { q, like, match, companies });
  return href !== linkHere() && el("a", { class: "button", href }, "Clear the filters");
}

/** @param {unknown} error */
export function causeOf(error) {
  if (!(error instanceof ApiError)) reportError(error);
  return asSentence(error instanceof Error ? error.message : String(error));
}

/**
 * What `build` makes, or else the cause of its failure.
 * @param {() => Promise<Child>} build
 * @param {() => Child} [controls] Those that `build` would have made. They stay, as one of them may hold the cause.
 */
export async function attempt(build, controls) {
  try {
    return await build();
  } catch (error) {
    const { title, remedy } = failureOf(error);
    const again = el("button", { class: "button", onclick: refresh }, "Try again");
    const failure = state("alert", title, causeOf(error), [
      (remedy === "filters" && clearFilters()) || (remedy !== "none" && again),
    ]);
    failure.role = "alert";
    return controls ? [el("div", "row", controls()), failure] : failure;
  }
}

/** A place that fills in by itself, for what the rest of a view should not wait for. @param {() => Promise<Child>} build */
export function later(build) {
  const place = el("div", "later", loading());
  attempt(build).then((content) => fill(place, content));
  return place;
}

/** Tells of a failure that leaves the view as it is. @param {unknown} error */
export function toast(error) {
  const message = el("p", { class: "toast", role: "alert", popover: "auto" }, icon("alert"), causeOf(error));
  message.addEventListener("toggle", () => message.matches(":popover-open") || message.remove());
  (document.querySelector("dialog[open]") ?? document.body).append(message);
  message.showPopover();
  addEventListener("hashchange", () => message.remove(), { once: true });
}
