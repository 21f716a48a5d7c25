// The seat tokens that this browser holds, each under its tournament, casual match or Bell game.

/** @param {string} root */
const key = (root) => `herald.seat.${root}`;

/**
 * @param {string} root
 * @param {string | null} token `null` forgets it.
 */
export function keepToken(root, token) {
  if (token) localStorage.setItem(key(root), token);
  else localStorage.removeItem(key(root));
}

/**
 * The token for `root`. A link brings one as `#token=…`, which no request carries; it is kept, and wiped from view.
 * @param {string} root
 */
export function seatToken(root) {
  const brought = new URLSearchParams(location.hash.slice(1)).get("token");
  if (brought) {
    keepToken(root, brought);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return localStorage.getItem(key(root));
}
