// The seat tokens that this browser holds, each under its tournament, casual match or Bell game. One goes only when
// Herald says that it is revoked, or when its holder gives it up.

import { isFinal, isRevoked, patiently } from "./api.js";
import { confirmed, toast } from "./notify.js";
import { showProblem } from "./problems.js";
import { fetchPage, refresh } from "./regions.js";
import { t } from "./text.js";

/** @param {string} root */
const key = (root) => `herald.seat.${root}`;

/** @param {string} root */
export const seatToken = (root) => localStorage.getItem(key(root));

/**
 * @param {string} root
 * @param {string | null} token `null` forgets it.
 */
export function keepToken(root, token) {
  if (token) localStorage.setItem(key(root), token);
  else localStorage.removeItem(key(root));
}

/**
 * Draws the page for the first of these roots whose token holds, and gives that token.
 * @param {string[]} roots
 */
export async function takeSeat(...roots) {
  for (const root of roots) {
    const token = seatToken(root);
    if (!token) continue;
    try {
      await patiently(() => refresh({ token }));
      return token;
    } catch (error) {
      // Another tab may have been given a new one meanwhile.
      if (isRevoked(error) && seatToken(root) === token) keepToken(root, null);
      showProblem(error);
    }
  }
  return null;
}

const tokenInLink = () => new URLSearchParams(location.hash.slice(1)).get("token");

/**
 * Keeps the token that a link brings as `#token=…`, which no request carries, and wipes it from the address.
 * @param {string} root
 * @param {{held?: string | null, hosts?: boolean}} reader The token that they play here with so far, and whether the
 * game is their account's.
 */
export async function openLink(root, { held = seatToken(root), hosts = false } = {}) {
  // A link to the page that is already open loads nothing by itself.
  addEventListener("hashchange", () => tokenInLink() && location.reload());
  const brought = tokenInLink();
  if (!brought) return;
  if (brought === held || !(held || hosts) || (await isMeant(brought, held, hosts))) keepToken(root, brought);
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * A seat has one token at a time, so two that both hold are two people's.
 * @param {string} brought
 * @param {string | null} held
 * @param {boolean} hosts
 */
async function isMeant(brought, held, hosts) {
  const [name, own] = await Promise.all([holderOf(brought), held ? holderOf(held) : undefined]);
  if (name === undefined) {
    toast(t(own === undefined ? "link.ended" : "link.ended.kept"), "bad");
    return false;
  }
  if (own !== undefined) return confirmed(t("link.switch", { name, own }), t("link.take"));
  return !hosts || confirmed(t("link.for_host", { name }), t("link.take"));
}

/**
 * The name that the page has in its `data-holder` when it is drawn for that token.
 * @param {string} token
 */
async function holderOf(token) {
  try {
    const page = await patiently(() => fetchPage({ token }));
    return page.querySelector("[data-holder]")?.getAttribute("data-holder") ?? undefined;
  } catch (error) {
    if (!isFinal(error)) throw error;
  }
}
