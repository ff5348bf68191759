// Where the user was in each view, for the Back button to return to.
import { linkHere } from "./address.js";

/** @typedef {{scroll: number, pages: Map<string, number>}} Place `pages` counts each list's further pages. */

/** @type {Map<string, Place>} */
const places = new Map();

// The browser would scroll before the view is there.
history.scrollRestoration = "manual";

export function placeOf(address = linkHere()) {
  const place = places.get(address) ?? { scroll: 0, pages: new Map() };
  places.set(address, place);
  return place;
}

/** Marks this entry of the history, and tells whether the user has come back to it. */
export function arrive() {
  const isReturn = Boolean(history.state);
  history.replaceState({ isVisited: true }, "");
  return isReturn;
}

/** A view that is opened anew starts at its first page. */
export const forgetPlace = () => places.delete(linkHere());
