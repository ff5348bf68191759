// The public JSON API. Routes, parameters and answers are checked against its OpenAPI document.
import { queryOf } from "./address.js";
import { askForKey, keyHeaders } from "./key.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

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
    throw new ApiError(0, "the server does not answer; check that sdglens is running");
  });
  if (response.ok) return response;
  if (response.status === 401 && (await askForKey())) return send(route, params, init);
  /** @type {Partial<Schema["Problem"]>} A proxy's error may be no JSON. */
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.detail ?? `the server answered with status ${response.status}`);
}
