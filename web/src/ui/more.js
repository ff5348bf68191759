import { placeOf } from "../core/places.js";
import { action } from "./controls.js";

/**
 * A button that adds a list's next page, for as long as there is one. Pages that the user had loaded before leaving the
 * view are loaded again first.
 * @template Item
 * @param {{items: Item[], next?: string | null}} first
 * @param {(cursor: string) => Promise<{items: Item[], next?: string | null}>} fetchPage
 * @param {(items: Item[]) => unknown} append
 * @param {string} list Tells the lists of one address apart.
 */
export async function moreButton(first, fetchPage, append, list = "") {
  const { pages } = placeOf();
  let [cursor, loaded] = [first.next, 0];
  async function load() {
    if (!cursor) return;
    const page = await fetchPage(cursor);
    append(page.items);
    [cursor, loaded] = [page.next, loaded + 1];
    button.hidden = !cursor;
  }
  const button = action("button more", "Show more", () => load().then(() => pages.set(list, loaded)));
  while (cursor && loaded < (pages.get(list) ?? 0)) await load();
  return Boolean(cursor) && button;
}
