// Opening a match.

import { api } from "../api.js";
import { keepToken } from "../seats.js";

/**
 * Opens an online match, in which the first person's seat is this browser's, and goes to it.
 * @param {Record<string, any>} body
 */
export async function openOnline(body) {
  const options = { untimed_first_round: true, ...body.options };
  const { id, join_links: links } = await api("POST", "/v1/matches", { ...body, options });
  keepToken(id, links[0].seat_token);
  for (const { seat, seat_token } of links) keepToken(`${id}.${seat}`, seat_token);
  location.assign(links.length > 1 ? `/matches/${id}/lobby` : `/matches/${id}`);
}
