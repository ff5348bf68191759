// What the reader left out of a document's counts.
import { counted, ranges } from "../core/format.js";
import { warning } from "./layout.js";

/** @type {Record<Schema["UnreadCause"], string>} */
const CAUSES = {
  picture: "Not read, as a picture with no text",
  garbled: "Not read in full, as the text is garbled",
  language: "Not read in full, as the text is not in English",
  damaged: "Not read, as the file is damaged there",
};

/** @param {Partial<Schema["ReadingNotes"]>} notes */
export function readingWarnings({ unread_pages = [], foreign_sentences = [], truncated }) {
  const unread = Object.entries(CAUSES).map(([cause, text]) => {
    const pages = unread_pages.filter((one) => one.cause === cause).map(({ page }) => page);
    return pages.length > 0 && warning(`${text}: ${pages.length > 1 ? "pages" : "page"} ${ranges(pages)}.`);
  });
  return [
    truncated && warning("The file breaks off before its end, so its counts may be too low."),
    unread,
    foreign_sentences.length > 0 &&
      warning(`Not in English, so their scores mean nothing: ${counted(foreign_sentences.length, "sentence")}.`),
  ];
}
