// A document's own words under a line that says where they stand, alone or before and after a change.
import { el } from "../core/dom.js";
import { placeName, sourceLinks } from "./source.js";

/** @type {(origin: import("./source.js").Origin, place: import("./source.js").Located, text: Child) => HTMLElement} */
export const passage = (origin, place, text) =>
  el(
    "div",
    "passage",
    el("blockquote", "", text),
    el("div", "source", el("b", "", origin.year), placeName(origin.filing, place), sourceLinks(origin, place)),
  );

/** @type {(before: Child, after: Child) => HTMLElement} */
export const beforeAndAfter = (before, after) =>
  el(
    "div",
    "before-after",
    el("div", "", el("span", "tile-label", "Before"), before),
    el("div", "", el("span", "tile-label", "After"), after),
  );
