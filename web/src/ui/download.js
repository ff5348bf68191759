// Files are the API's own, so they are whole, unrounded and safe in a spreadsheet. They are fetched, as a plain link
// could not carry the API key.
import { send } from "../core/api.js";
import { el } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { action } from "./controls.js";

const LONGEST_NAME = 150;

/**
 * @param {string} file
 * @param {string} label
 * @param {() => Promise<string>} address Makes the file, and gives its address.
 */
export function downloadButton(file, label, address) {
  const name = file.replace(/[^\w.]+/g, "-");
  const props = { class: "button small", title: `Download ${name}` };
  return action(props, [icon("download"), label], async () => save(await address(), name));
}

/** @type {(href: string, name: string) => void} */
export function save(href, name) {
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** With the choices that it was made under, such as `screener goal 13 year 2023`. @type {(name: string, params: Params) => string} */
export function fileName(name, { cik, id, ...choices }) {
  const given = Object.entries(choices).filter(([, value]) => value);
  return [name, ...given.flat()].join(" ").slice(0, LONGEST_NAME);
}

/** @type {(...request: Parameters<typeof send>) => Promise<string>} */
export const fetched = async (...request) => URL.createObjectURL(await (await send(...request)).blob());

/**
 * @template {Route<"get">} P
 * @param {string} name
 * @param {P} route
 * @param {ParamsOf<"get", P>} params
 */
export const csvButton = (name, route, params) =>
  downloadButton(`${fileName(name, params)}.csv`, "CSV", () => fetched(route, { ...params, format: "csv" }));
