import { add, el } from "../core/dom.js";
import { placeOf } from "../core/places.js";
import { action } from "./controls.js";

/** @template Item @typedef {{items: Item[], next?: string | null}} Page */

/**
 * A button that adds a list's next page, for as long as there is one. Pages that the user had loaded before leaving the
 * view are loaded again first.
 * @template Item
 * @param {Page<Item>} first
 * @param {(cursor: string) => Promise<Page<Item>>} fetchPage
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

/**
 * A list of sentences or the like, and the button for its further pages.
 * @type {<Item>(first: Page<Item>, fetchPage: (cursor: string) => Promise<Page<Item>>, draw: (item: Item) => Child, name?: string) => Promise<Child>}
 */
export async function pagedList(first, fetchPage, draw, name) {
  const list = el("ol", "quotes");
  const append = (/** @type {typeof first.items} */ items) => add(list, items.map(draw));
  return [append(first.items), await moreButton(first, fetchPage, append, name)];
}

/**
 * The same for items that are all at hand.
 * @type {<Item>(items: Item[], size: number, name: string, draw: (item: Item) => Child) => Promise<Child>}
 */
export function firstOf(items, size, name, draw) {
  const pageAt = (/** @type {number} */ at) => ({
    items: items.slice(at, at + size),
    next: at + size < items.length ? String(at + size) : null,
  });
  return pagedList(pageAt(0), async (cursor) => pageAt(Number(cursor)), draw, name);
}
