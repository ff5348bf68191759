// The API's routes, from its OpenAPI document. A link to `/docs` could not carry the API key.
import { send } from "../core/api.js";
import { el } from "../core/dom.js";
import { capitalised } from "../core/format.js";
import { hasKey } from "../core/key.js";
import { downloadButton, fetched } from "../ui/download.js";
import { card, pageHead } from "../ui/layout.js";

/** @typedef {{name: string, description?: string}} Parameter */
/** @typedef {{summary?: string, description?: string, tags: string[], parameters?: Parameter[]}} Described */

export async function reference() {
  /** @type {{paths: Record<string, Record<string, Described>>}} */
  const { paths } = await (await send("/openapi.json")).json();
  const routes = Object.entries(paths).flatMap(([path, verbs]) =>
    Object.entries(verbs).map(([verb, described]) => ({ ...described, name: `${verb.toUpperCase()} ${path}` })),
  );
  const topics = [...new Set(routes.map(({ tags }) => tags[0]))];
  return [
    pageHead(
      "API reference",
      hasKey() ? "Send the key in the header X-API-Key" : "All that the dashboard shows comes from these routes",
      !hasKey() && el("a", { class: "button small", href: "docs/" }, "Try them in Swagger UI"),
      downloadButton("openapi.json", "OpenAPI", () => fetched("/openapi.json")),
    ),
    topics.map((topic) =>
      card({ title: capitalised(topic) }, routes.filter(({ tags }) => tags[0] === topic).map(route)),
    ),
  ];
}

/** @param {Described & {name: string}} route */
function route({ name, summary, description, parameters = [] }) {
  const lines = parameters.map((parameter) => el("li", "", el("code", "", parameter.name), " ", parameter.description));
  return el(
    "details",
    "route",
    el("summary", "", el("code", "", name), " ", summary),
    el("p", "", description),
    el("ul", "", lines),
  );
}
