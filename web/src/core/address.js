// The address is the dashboard's state: `#/companies/AAPL/changes?goal=13`.

export function here() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  // Unlike decodeURIComponent, this does not throw on a stray %.
  const decode = (/** @type {string} */ part) => new URLSearchParams(`part=${part}`).get("part") ?? "";
  return { path: path.split("/").filter(Boolean).map(decode), params: parseQuery(query) };
}

/**
 * @param {string | undefined} query
 * @returns {Record<string, string | undefined>}
 */
export const parseQuery = (query) => Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value));

/** Without the parameters that are empty. @param {Params} params */
export function queryOf(params) {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)]))).replaceAll("%2C", ",");
}

/**
 * @param {(string | number)[]} path
 * @param {Params} params
 */
export function link(path, params = {}) {
  const query = queryOf(params);
  return `#/${path.map(encodeURIComponent).join("/")}${query && `?${query}`}`;
}

/** This view, with no sentences open over it unless `changes` asks for some. @param {Params} changes */
export const linkHere = (changes = {}) => link(here().path, { ...here().params, evidence: null, ...changes });

/** @type {(...to: Parameters<typeof link>) => void} */
export const go = (path, params) => location.assign(link(path, params));

/** @param {Params} changes */
export const change = (changes) => location.assign(linkHere(changes));

/**
 * Follows a link that was made at an earlier address of this view, and keeps the choices made since.
 * @param {string} href
 * @param {string} madeAt
 */
export function followFrom(href, madeAt) {
  const [from, to] = [madeAt, href].map((address) => parseQuery(address.split(/\?(.*)/)[1]));
  const differing = Object.keys({ ...from, ...to }).filter((name) => from[name] !== to[name]);
  if (pathOf(href) === pathOf(madeAt)) change(Object.fromEntries(differing.map((name) => [name, to[name]])));
  else location.assign(href);
}

/** @param {string} address */
export const pathOf = (address) => address.split("?")[0];

/** Asks for the view again, as its data has changed. */
export const refresh = () => dispatchEvent(new Event("redraw"));

/**
 * The option that the address names, or else the first.
 * @template {string} Key
 * @param {string} name
 * @param {Record<Key, unknown>} options
 */
export function chosen(name, options) {
  const keys = /** @type {Key[]} */ (Object.keys(options));
  return keys.find((key) => key === here().params[name]) ?? keys[0];
}
