// Opening a match.

import { api } from "../api.js";
import { keepToken } from "../seats.js";

/**
 * Opens an online match, in which the first person's seat is this browser's, and goes to it.
 * @param {Record<string, any>} body
 */
export async function openOnline(body) {
  const options = { ...body.options, untimed_first_round: true };
  const { id, join_links: links } = await api("POST", "/v1/matches", { ...body, options });
  keepToken(id, links[0].token);
  for (const { seat, token } of links) keepToken(`${id}.${seat}`, token);
  location.assign(links.length > 1 ? `/matches/${id}/lobby` : `/matches/${id}`);
}
