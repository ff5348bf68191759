import { action } from "./controls.js";

/**
 * A button that adds a list's next page, for as long as there is one.
 * @template Item
 * @param {{items: Item[], next?: string | null}} first
 * @param {(cursor: string) => Promise<{items: Item[], next?: string | null}>} fetchPage
 * @param {(items: Item[]) => unknown} append
 */
export function moreButton(first, fetchPage, append) {
  let cursor = first.next;
  const button = action("button more", "Show more", async () => {
    if (!cursor) return;
    const page = await fetchPage(cursor);
    append(page.items);
    cursor = page.next;
    button.hidden = !cursor;
  });
  return Boolean(cursor) && button;
}
