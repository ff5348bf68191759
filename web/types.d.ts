// The API's types come from openapi/openapi.json: `npm run types` writes generated/api.d.ts.
import type { components, paths } from "./generated/api.js";

declare global {
  type Schema = components["schemas"];
  type Verb = "get" | "post" | "put" | "patch" | "delete";
  type Route<V extends Verb> = { [P in keyof paths]: paths[P][V] extends object ? P : never }[keyof paths];
  type Operation<V extends Verb, P extends keyof paths> = NonNullable<paths[P][V]>;

  /** Values come from the address as text, so only the names are checked. */
  type ParamsOf<V extends Verb, P extends keyof paths> =
    Operation<V, P> extends { parameters: { query?: infer Query; path?: infer Path } }
      ? { [Name in NamesIn<Query> | NamesIn<Path>]?: Params[string] }
      : never;
  type NamesIn<T> = [NonNullable<T>] extends [never] ? never : keyof NonNullable<T>;

  type Answer<V extends Verb, P extends keyof paths> =
    Operation<V, P> extends { responses: { 200: Json<infer Body> } | { 202: Json<infer Body> } } ? Body : never;
  type Json<Body> = { content: { "application/json": Body } };

  type Params = Record<string, string | number | boolean | null | undefined>;
  type Child = Node | string | number | false | null | undefined | Child[];

  interface Window {
    Plotly: typeof import("plotly.js");
  }
}
