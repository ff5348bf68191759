// The server's watchlists, and the one that this browser opens on.
import { here } from "./address.js";
import { get } from "./api.js";

const STORED = "sdglens.watchlist";

/** Their names. A view that offers them loads them first. @type {string[]} */
export let watchlists = [];

export async function loadWatchlists() {
  watchlists = (await get("/watchlists", { limit: 10_000 })).items.map(({ name }) => name);
}

/** @param {string} name */
export const rememberWatchlist = (name) => localStorage.setItem(STORED, name);

/** The address's, or else the one that was last shown, or else the first. @returns {string | undefined} */
export const chosenWatchlist = () =>
  here().params.watchlist ?? watchlists.find((name) => name === localStorage.getItem(STORED)) ?? watchlists[0];
