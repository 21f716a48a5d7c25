// A seat's join link, with its QR code.

import { api } from "../api.js";
import { find } from "../dom.js";

/**
 * @param {string} path The page that the link opens.
 * @param {string} token
 */
export async function invitation(path, token) {
  const markup = await api("GET", `/play/qr?${new URLSearchParams({ path })}`, undefined, { token });
  return find(".invitation", new DOMParser().parseFromString(markup, "text/html"));
}
