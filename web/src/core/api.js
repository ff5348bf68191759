// The public JSON API. Routes, parameters and answers are checked against its OpenAPI document.
import { queryOf } from "./address.js";
import { askForKey, keyHeaders } from "./key.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {Partial<Schema["Problem"]>} problem
   */
  constructor(status, problem) {
    super(problem.cause ?? problem.detail ?? `the server answered with status ${status}`);
    this.status = status;
    this.problem = problem;
  }
}

/** The stable code of an error's cause. Its words may change, and decide nothing. @param {unknown} error */
export const problemType = (error) => (error instanceof ApiError ? error.problem.type : undefined);

/**
 * @template {Route<"get">} P
 * @param {P} route
 * @param {ParamsOf<"get", P>} [params]
 * @returns {Promise<Answer<"get", P>>}
 */
export const get = async (route, params) => (await send(route, params)).json();

/**
 * @template {Route<"post">} P
 * @param {P} route
 * @param {ParamsOf<"post", P>} params
 * @param {Blob} [body]
 * @returns {Promise<Answer<"post", P>>}
 */
export const post = async (route, params, body) => (await send(route, params, { method: "POST", body })).json();

/**
 * For a change whose answer is not needed.
 * @template {"put" | "patch" | "delete"} V
 * @template {Route<V>} P
 * @param {V} verb
 * @param {P} route
 * @param {ParamsOf<V, P>} params
 * @param {object} [content] A file, or what to send as JSON.
 */
export async function write(verb, route, params, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  await send(route, params, { method: verb.toUpperCase(), body });
}

/**
 * @param {string} route
 * @param {Params} [params] Those that the route has in braces, and the query's.
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export async function send(route, params = {}, init = {}) {
  const query = { ...params };
  const path = route.replace(/\{(\w+)\}/g, (_, name) => {
    query[name] = null;
    return encodeURIComponent(String(params[name]));
  });
  // Relative, so that it works under a proxy's prefix.
  const response = await fetch(`.${path}?${queryOf(query)}`, { ...init, headers: keyHeaders() }).catch(() => {
    throw new ApiError(0, { detail: "the server does not answer; check that sdglens is running" });
  });
  if (response.ok) return response;
  if (response.status === 401 && (await askForKey())) return send(route, params, init);
  // A proxy's error may be no JSON, and has only its status.
  const bare = response.status === 413 ? { type: "/problems/too-large" } : {};
  throw new ApiError(response.status, await response.json().catch(() => bare));
}
