import { el } from "../core/dom.js";
import { icon } from "../core/icons.js";

// A file that misses a zone would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

/** @param {{label: string, formats: string, multiple?: boolean, onFiles: (files: File[]) => unknown}} settings */
export function dropZone({ label, formats, multiple, onFiles }) {
  /** @param {FileList | null | undefined} files */
  const take = (files) => files?.length && onFiles([...files]);
  const input = el("input", { type: "file", class: "unseen", multiple });
  input.addEventListener("change", () => {
    take(input.files);
    input.value = "";
  });
  /** @type {HTMLElement} */
  const zone = el(
    "label",
    {
      class: "drop-zone",
      ondragover: () => zone.classList.add("over"),
      ondragleave: () => zone.classList.remove("over"),
      ondrop: (/** @type {DragEvent} */ event) => {
        zone.classList.remove("over");
        take(event.dataTransfer?.files);
      },
    },
    input,
    icon("upload"),
    el("b", "", label),
    el("span", "muted", formats),
  );
  return zone;
}
