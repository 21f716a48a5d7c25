// Online matches, for tests of their table.

import { call } from "./fixtures.js";

export const CLASSES = { K: "King", N: "Noble", S: "Scholar", C: "Citizen", J: "Jester" };

/** Seals rows in set 1 through the API, the last seat first, so that a spy's neighbour has sealed. */
export async function sealRows(page, { id, join_links: links }, rows) {
  for (let round = 1; round <= rows[0].length; round++) {
    for (const { seat, seat_token: token } of links.toReversed()) {
      const card = CLASSES[rows[seat][round - 1]].toLowerCase();
      await call(page, "POST", `/v1/matches/${id}/moves`, { set: 1, round, card }, { token });
    }
  }
}

/** The seats that are off the screen, under the hand, or on another seat. It runs in the page. */
export function findCoveredSeats() {
  const parts = [...document.querySelectorAll(".laid, .plate")];
  const others = [...parts, document.querySelector("#dock")];
  const isCovered = (part) => {
    const own = part.getBoundingClientRect();
    const meets = ({ left, right, top, bottom }) =>
      Math.min(own.right, right) - Math.max(own.left, left) > 2 &&
      Math.min(own.bottom, bottom) - Math.max(own.top, top) > 2;
    const isOff = own.top < 0 || own.left < 0 || own.bottom > innerHeight || own.right > innerWidth;
    return isOff || others.some((other) => other !== part && meets(other.getBoundingClientRect()));
  };
  return parts.filter(isCovered).map((part) => `${part.closest("li").id} ${part.className}`);
}

export const coveredSeats = (page) => page.evaluate(findCoveredSeats);
