// What this browser remembers for a player without an account: their name, and the games that they sat at.

const [NAME, GAMES] = ["herald.name", "herald.games"];
const MOST_GAMES = 30;

/** Where the pages of each kind of game are. */
export const PLACES = { rebellion: "/matches", bell: "/bell", dominion: "/play/dominion" };

/** @typedef {{id: string, game: keyof typeof PLACES, names: string[], at: string}} Visit */

export const ownName = () => localStorage.getItem(NAME);

/** @param {string} name */
export const keepName = (name) => localStorage.setItem(NAME, name);

/** @returns {Visit[]} The latest first. */
export const visits = () => JSON.parse(localStorage.getItem(GAMES) ?? "[]");

/** @param {Omit<Visit, "at">} visit */
export function noteVisit(visit) {
  const others = visits().filter(({ id }) => id !== visit.id);
  localStorage.setItem(GAMES, JSON.stringify([{ ...visit, at: new Date() }, ...others].slice(0, MOST_GAMES)));
}

/** @param {string} gone A game's id. */
export const forgetVisit = (gone) =>
  localStorage.setItem(GAMES, JSON.stringify(visits().filter(({ id }) => id !== gone)));
